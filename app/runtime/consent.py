"""The user's answer on outside sources, kept in their settings file."""

from typing import Literal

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


def is_undecided(settings: Settings) -> bool:
    return "online" not in settings.model_fields_set


def record(settings: Settings, answer: Answer) -> None:
    home = Home(settings.home)
    home.create()
    file = home.folder / FILE_NAME
    lines = [f"online = {'false' if answer == 'no' else 'true'}"]
    rest = file.read_text("utf-8").splitlines() if file.exists() else []
    if answer == "strict":
        lines.append("privacy_strict = true")
        rest = [line for line in rest if line.partition("=")[0].strip() != "privacy_strict"]
    # First, because a key that follows a table belongs to that table.
    write_private(file, "\n".join([*lines, *rest]) + "\n")
