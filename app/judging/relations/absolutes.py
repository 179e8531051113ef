"""An exception to "only", "always" or "never" softens the rule, and does not end it."""

import re

from app.judging.relations.subjects import same_subject
from app.judging.relations.suspicion import Likeness, Pair, Suspicion, contradiction
from app.judging.relations.wording import overlap, says

_SAME_KIND = 0.4
_SOFTER = (
    (r"\b(drinks?|eats?|uses?|wears?|buys?|reads?|fl(?:y|ies)|writes?|takes?) (?:only|exclusively)\b", r"usually \1"),
    (r"\b(?:only ever|only|always|exclusively)\b", "usually"),
    (r"\b(?:Only|Always)\b", "Usually"),
    (r"\b(I|[Ww]e|[Tt]hey) never\b", r"\1 don't usually"),
    (r"\bnever\b", "almost never"),
    (r"\bNever\b", "Almost never"),
    ("[从從][来來]?都?不|[绝絕]不", "通常不"),
    ("(?:[从從][来來]|一直)?只|[总總]是|一律", "通常"),
)


def softened(sentence: str) -> str | None:
    for pattern, softer in _SOFTER:
        changed, count = re.subn(pattern, softer, sentence, count=1)
        if count:
            return changed
    return None


def exception(pair: Pair) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    is_never = says("never", earlier.text)
    if (
        not (is_never or says("always", earlier.text))
        or not earlier.is_state
        or not earlier.is_terse
        or not same_subject(pair)
    ):
        return []
    is_instance = (
        later.claim.tense == "past" or later.is_passing or re.search("sometimes|occasionally|偶尔|有时", later.text)
    )
    if (
        not is_instance
        or later.is_negative
        or later.tells_of_change
        or re.search(r"\bha(?:s|ve) (?:never|always)", earlier.text)
    ):
        return []
    if earlier.claim.tense == "future":
        return []
    rule, instance = earlier.claim.object, later.claim.object
    if not rule or not instance or (not is_never and earlier.object <= later.words):
        return []
    suspicion = Suspicion("excepts", "The later one is an exception to the earlier.").given(
        contradiction(pair, 0.9 if pair.is_english else 0.7)
    )
    if overlap(earlier.words - earlier.subject, later.words - later.subject):
        return [suspicion]
    return [suspicion.given(Likeness(rule.text, instance.text, _SAME_KIND))]
