"""The user's answer on outside sources, kept in their settings file."""

import re

import tomlkit

from app.private_files import write_private
from app.runtime.home import Home
from app.settings import FILE_NAME, Settings

EXPLANATION = """\
Nightproof can check facts about the world against outside sources, such as Wikidata and Wikipedia.

It sends only names that are known to be public, with the attribute to look up, and `nightproof ledger` lists every
request. To know which names are public, it downloads the titles of the English and Chinese Wikipedias once. Any other
name waits for your approval, and one that seems to be from your own life stays here even if a celebrity shares it.

  yes  use outside sources
  no   check only against your own memories, documents and snapshots
"""

WHY_A_CONTACT = """
Wikipedia and Wikidata allow 200 requests a minute to a program that names whom to contact, and 10 to one that does
not. Your address would go to every outside source and fetched page, in the User-Agent. Without one, sweeps are slower.
"""
_CONTACT = re.compile(r"[^\s@()]+@[^\s@()]+\.[^\s@()]+|https?://[^\s()]+")


def is_undecided(settings: Settings) -> bool:
    return "online" not in settings.model_fields_set


def is_contact(text: str) -> bool:
    return text.isascii() and text.isprintable() and _CONTACT.fullmatch(text) is not None


def record(settings: Settings, contact: str | None = None, *, online: bool) -> None:
    home = Home(settings.home)
    home.create()
    file = home.folder / FILE_NAME
    document = tomlkit.parse(file.read_text("utf-8") if file.exists() else "")
    document["online"] = online
    if contact:
        document["contact"] = contact
    write_private(file, tomlkit.dumps(document))
