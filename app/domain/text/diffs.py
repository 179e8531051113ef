"""Two texts, word by word."""

import re
from difflib import SequenceMatcher
from typing import Literal

from app.domain.model import Model
from app.domain.text.terms import HAN

_WORDS = re.compile(rf"[{HAN}]|[^\W{HAN}]+|\s+|.")


class Piece(Model):
    state: Literal["kept", "removed", "added"]
    text: str


def diff(before: str, after: str) -> tuple[Piece, ...]:
    old, new = _WORDS.findall(before), _WORDS.findall(after)
    pieces = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(a=old, b=new).get_opcodes():
        pieces.append(Piece(state="kept" if tag == "equal" else "removed", text="".join(old[old_start:old_end])))
        pieces.append(Piece(state="added", text="" if tag == "equal" else "".join(new[new_start:new_end])))
    return tuple(piece for piece in pieces if piece.text)
