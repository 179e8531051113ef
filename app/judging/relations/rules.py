"""What the rules suspect of two claims. NLI alone calls almost any two different things a contradiction."""

from app.judging.relations.absolutes import exception
from app.judging.relations.attributes import other_attribute_value
from app.judging.relations.denials import denial, ending, opposite
from app.judging.relations.restating import restatement
from app.judging.relations.subjects import are_namesakes, predications, related_subjects, same_subject
from app.judging.relations.suspicion import Pair, Reading, Suspicion, conflict, contradiction
from app.judging.relations.values import other_figure, other_value
from app.judging.relations.wording import SELF, overlap, says

_SAME_TOPIC = 0.45


def suspect(pair: Pair) -> list[Suspicion]:
    """In order: the first that the models confirm holds."""
    earlier, later = pair.earlier, pair.later
    if not (earlier.is_comparable and later.is_comparable) or are_namesakes(pair):
        return []
    found = restatement(pair)
    if not (earlier.is_asserted and later.is_asserted) or later.happened_before(earlier.at):
        return found
    by_attribute = other_attribute_value(pair)
    if by_attribute is not None:
        return found + by_attribute + ending(pair)
    for rule in (exception, ending, denial, opposite, other_figure, other_value, _change):
        found += rule(pair)
    return found


def _change(pair: Pair) -> list[Suspicion]:
    """No rule knows the attribute, but the later claim announces a change to the earlier one's topic."""
    earlier, later = pair.earlier, pair.later
    if not later.is_news or not earlier.is_state or not related_subjects(pair) or later.claim.tense == "future":
        return []
    if later.is_passing or earlier.is_passing or pair.similarity < _SAME_TOPIC or not earlier.is_terse:
        return []
    is_count = any(each.kind == "amount" for each in earlier.figures) and later.tells_of_change
    if (later.is_addition and not is_count) or not (later.is_state or later.tells_of_change):
        return []
    if not later.tells_of_change and says("many_valued", later.text):
        return []
    is_personal = same_subject(pair) and (earlier.subject == {SELF} or earlier.claim.kind == "personal")
    if is_personal and not later.tells_of_change and not overlap(*predications(pair)) and not says("now", later.text):
        return []
    back = Reading(earlier.spoken, later.spoken, "contradiction", 0.5)
    return conflict("The later one tells of a change.", contradiction(pair, 0.95), back)
