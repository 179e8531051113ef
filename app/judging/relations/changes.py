"""A note that says that something changed or ended, where no rule knows the attribute."""

import re

from app.judging.relations.attributes import attributes_of
from app.judging.relations.figures import unmatched
from app.judging.relations.lexicon import says, topic_words
from app.judging.relations.subjects import related_subjects
from app.judging.relations.suspicion import Pair


def is_announced_change(pair: Pair) -> bool:
    """Whether the earlier claim may be retired, if the model is all but certain that it no longer holds."""
    earlier, later = pair.earlier, pair.later
    if not (earlier.is_note and later.is_note and earlier.is_state and earlier.is_asserted and later.is_asserted):
        return False
    is_announced = later.claim.ended or any(says(name, later.context) for name in ("changed", "stopped", "now"))
    if not is_announced or later.is_addition or says("passing", later.context) or later.claim.tense == "future":
        return False
    if says("many_valued", later.text) or pair.is_bilingual or later.happened_before(earlier.at):
        return False
    return related_subjects(pair) and not _may_lie_within(pair) and not _says_more(pair)


def _may_lie_within(pair: Pair) -> bool:
    """A model cannot be trusted to know each district of a well-known place."""
    return any(each.place for each in attributes_of(pair.earlier))


def _says_more(pair: Pair) -> bool:
    """Part of the earlier claim may still hold: "in Porto on the 15th", and then "moved to the 22nd"."""
    earlier, later = pair.earlier, pair.later
    if re.search(r"\band\b|[和、,;]", earlier.prose) or not earlier.is_terse:
        return True
    names = sum(not topic_words(name) <= later.context_words for name in earlier.names)
    old, new = unmatched(earlier.figures, later.figures), unmatched(later.figures, earlier.figures)
    return names + len(old) > (len(new) if old and new else 1)
