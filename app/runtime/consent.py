"""The user's answer on outside sources, kept in their settings file."""

import re
from typing import Literal

import tomlkit

from app.runtime.home import Home, write_private
from app.settings import FILE_NAME, Settings

Answer = Literal["yes", "strict", "no"]

EXPLANATION = """\
Nightproof can check facts about the world against outside sources, such as Wikidata and Wikipedia.

It sends only the public names in such a fact and the attribute to look up. Personal memories stay here, and
`nightproof ledger` lists every request. A person's name is sent only from an encyclopaedic statement, and never if it
occurs in a personal memory, as a speaker, or on your private list. That can still let out the name of a colleague whom
you mention once, in an encyclopaedic way. Strict mode prevents this: it sends only names that are in a local
Wikidata snapshot, which you load with `nightproof snapshot load`.

  yes     use outside sources
  strict  use outside sources in strict mode
  no      check only against your own memories, documents and snapshots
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


def record(settings: Settings, answer: Answer, contact: str | None = None) -> None:
    home = Home(settings.home)
    home.create()
    file = home.folder / FILE_NAME
    document = tomlkit.parse(file.read_text("utf-8") if file.exists() else "")
    document["online"] = answer != "no"
    if answer == "strict":
        document["privacy_strict"] = True
    if contact:
        document["contact"] = contact
    write_private(file, tomlkit.dumps(document))
