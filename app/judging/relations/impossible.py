"""Two claims about one subject that logic forbids together, such as a death before the birth."""

from app.domain.logic.impossibilities import find_impossibilities
from app.domain.values import Date, Quantity
from app.judging.relations.subjects import are_namesakes
from app.judging.relations.suspicion import Pair, Suspicion

_REASON = "Their dates, or a date and an age, cannot both be right."
"""Logic's own reason quotes the dates, and a review holds no memory's text."""


def impossibility(pair: Pair) -> Suspicion | None:
    both = (pair.earlier, pair.later)
    if pair.earlier.claim.subject != pair.later.claim.subject or are_namesakes(pair):
        return None
    if not all(each.claim.time or isinstance(each.claim.object, Date | Quantity) for each in both):
        return None
    stated = [(str(index), each.claim.model_copy(update={"span": None}), each.at) for index, each in enumerate(both)]
    is_impossible = any(len(found.claim_ids) > 1 for found in find_impossibilities(stated))
    return Suspicion("conflicts", _REASON) if is_impossible else None
