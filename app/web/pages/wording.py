"""The product's own sentences, as the pages say them: without its terms of art, and without a terminal."""

import re

_PLAINER = {
    "on the word of one source family": "on the word of one source, or of copies of it",
    "Only one source family gives the new value.": "No second, independent source gives the new value.",
    "independent families agree": "independent sources agree",
    "; `nightproof up --online` switches them on": "",
    "`nightproof privacy names` lists those that wait": "you can approve it under Privacy",
    "`nightproof documents add` stores it as evidence.": "Add it as a document, and it serves as evidence.",
    "`nightproof import` says why.": "Import it again under Add, to see why.",
    "with --encoding": "under “More options”",
    "Give --dates": "Say under “More options” how dates are meant",
    "a --name, or replace that one with --prune": "another name under “More options”, or tick “Follow the loss” there",
    "imported with --prune": "imported with “Follow the loss” ticked under “More options”",
    "a second call gets further": "a second check gets further",
}
_JARGON = re.compile("|".join(map(re.escape, _PLAINER)))
_LACKS_SUBJECT = re.compile(r"(?:must|is|has|holds|cannot) ")


def plainly(message: str) -> str:
    return _JARGON.sub(lambda found: _PLAINER[found[0]], message)


def sentence(problem: str) -> str:
    """An error's problem is written to follow a field's or a file's name."""
    text = plainly(f"It {problem}" if _LACKS_SUBJECT.match(problem) else problem)
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "!")) else ".")


def source_name(name: str, source_id: str) -> str:
    """Rulings and the rules of logic are stored as sources that are named by their ids."""
    if source_id.startswith("user:"):
        who = source_id.removeprefix("user:")
        return "The owner’s answers" if who == "owner" else f"Answers by {who}"
    return name
