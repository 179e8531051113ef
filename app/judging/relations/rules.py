"""What the rules see in two claims. Only a rule can retire a memory, and only where the model agrees."""

from app.judging.relations.absolutes import is_exception
from app.judging.relations.attributes import other_attribute_value
from app.judging.relations.denials import denial, ending, opposite
from app.judging.relations.subjects import are_namesakes
from app.judging.relations.suspicion import Clash, Pair, Suspicion
from app.judging.relations.values import other_figure, other_value

_TO_REPLACE = 0.5
_TO_REPLACE_ON_CHANGE = 0.25
_TO_SOFTEN = 0.25
_TO_ASK = 0.15
"""Here the model is only a veto. Where a rule misreads a compatible pair, the model gives it next to nothing."""
_REPLACING = (other_attribute_value, ending, denial, opposite, other_figure, other_value)


def by_rule(pair: Pair) -> list[Suspicion]:
    earlier, later = pair.earlier, pair.later
    if not (earlier.is_comparable and later.is_comparable) or are_namesakes(pair):
        return []
    if not (earlier.is_asserted and later.is_asserted) or later.happened_before(earlier.at):
        return []
    if is_exception(pair):
        return [
            Suspicion("excepts", "The later one is an exception to the earlier.", (Clash(*pair.as_said, _TO_SOFTEN),))
        ]
    reason = None if earlier.is_passing or later.is_passing else next(filter(None, (r(pair) for r in _REPLACING)), None)
    if reason is None:
        return []
    bar = _TO_REPLACE_ON_CHANGE if later.tells_of_change else _TO_REPLACE
    return [
        Suspicion("replaces", reason, (Clash(*pair.as_said, bar),)),
        Suspicion("conflicts", reason, (Clash(*pair.as_said, _TO_ASK),)),
    ]
