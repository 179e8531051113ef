"""A Chinese sentence into clauses that can each stand alone."""

import re

from app.domain.claims import Span
from app.extraction.chinese.frames import frames_of
from app.extraction.chinese.masking import AMOUNT, DATE, Masked
from app.extraction.lexicon import any_of, chinese, occurs


def clauses_of(masked: Masked) -> list[Span]:
    """Each clause without its closing mark. A comma parts two only where both are clearly whole."""
    signs = re.sub("“[^“”]*”|「[^「」]*」", lambda match: "_" * len(match[0]), masked.signs.rstrip("。！!. "))
    clauses: list[Span] = []
    for part in re.finditer("[^；;]+", signs):
        bound = occurs("chinese", "dependent", part[0]) or occurs("chinese", "conditions", part[0])
        pieces = [part.span()] if bound else [piece.span() for piece in re.compile("[^，,]+").finditer(signs, *part.span())]
        for index, piece in enumerate(pieces):
            start = _own_start(masked, clauses[-1], piece) if index else piece[0]
            if start is None:
                clauses[-1] = (clauses[-1][0], piece[1])
            else:
                clauses.append((start, piece[1]))
    return clauses


def _own_start(masked: Masked, previous: Span, piece: Span) -> int | None:
    before = frames_of(masked, previous)
    text = masked.signs[slice(*previous)]
    if not before or re.search("(?:时|时候|后|前|中|期间|以来|来说|说|下)$|^(?:在|当|自|从|作为|为)", text) or len(text) < 4:
        return None
    joiner = re.compile(any_of("chinese", "joiners") + "(?![无非不没未])").match(masked.signs, *piece)
    start = joiner.end() if joiner else piece[0]
    frames = frames_of(masked, (start, piece[1]))
    if not frames:
        return None
    subject, opening = masked.signs[slice(*frames[0].subject)], masked.signs[start : piece[1]]
    if subject:
        clear = frames[0].named or subject in chinese("references") or subject[0] == "我" or (frames[0].inverted and occurs("chinese", "private", subject + frames[0].predicate))
        return start if clear and not re.search(f"^(?:{DATE}|{AMOUNT}|其|这|此|[在于由从以为])", subject) and (frames[0].inverted or masked.name(frames[0].subject) or len(subject) < 4) else None
    continues = frames[0].named or opening.startswith("是") or opening.startswith(chinese("requests"))
    return start if continues and not before[0].inverted and before[0].subject[0] < before[0].subject[1] or continues and previous[0] > 0 and not before[0].inverted else None
