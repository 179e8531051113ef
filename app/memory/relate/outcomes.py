"""What becomes of two claims that bear on each other. Wrongly retiring one is the worst outcome."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from app.domain.memories import Memory
from app.domain.reviews import conflict_id
from app.domain.revisions import Change
from app.domain.secrets import MASK, masks_in
from app.domain.text.terms import terms
from app.judging.relations.absolutes import softened
from app.judging.relations.suspicion import Pair, Relation
from app.memory import in_force
from app.memory.conflicts import Disagreement, ask_which, note_unsure
from app.memory.reconcile import Reconciler
from app.memory.relate.agreement import merge, support
from app.memory.relate.pairs import RelatedPair, Said
from app.memory.relate.voices import Voices, as_read
from app.store import claims, decisions, memories, relations, revisions
from app.store.graph import Queries

_AGAINST: tuple[Relation, ...] = ("replaces", "conflicts", "excepts", "may_conflict")
_MOST_QUESTIONS = 2
"""For one new memory."""
_WORTH = {"replaces": 0.6, "conflicts": 0.5, "excepts": 0.2}


@dataclass(frozen=True)
class Outcomes:
    """Use it within `namespaces.change`. Each decision is a change of its own, so that it can be undone alone."""

    graph: Queries
    reconciler: Reconciler
    namespace: str

    def commit(self, memory_id: str, related: Sequence[RelatedPair]) -> None:
        """Wordings are merged first, so that what follows is decided once for all of them."""
        related = list(filter(None, map(self._behind_masks, related)))
        opposed = {each.claim_ids for each in related if each.relation in _AGAINST}
        agreeing = _by_memories([each for each in related if each.claim_ids not in opposed])
        shared: dict[str, str] = {}
        for found in sorted(agreeing, key=len, reverse=True):
            shared |= merge(self.graph, self.reconciler, self.namespace, memory_id, found)
        against = _by_memories([_with(each, shared) for each in related if each.relation in _AGAINST])
        unsettled = [rest for found in against if (rest := self._replace(found))]
        asked = 0
        for found in unsettled:
            is_asked = asked < _MOST_QUESTIONS and self._ask([each for each in found if each.relation in _WORTH])
            asked += is_asked
            self._note([each for each in found if not (is_asked and each.relation in _WORTH)])
        for found in agreeing:
            if rest := [each for each in found if shared.keys().isdisjoint(each.claim_ids)]:
                support(self.graph, self.reconciler, self.namespace, rest)

    def _behind_masks(self, pair: RelatedPair) -> RelatedPair | None:
        """The same words about another secret replace the earlier ones, unless both are items of one list."""
        sides = (pair.earlier, pair.later)
        is_masked = all(MASK in side.statement.sentence for side in sides)
        if pair.relation in _AGAINST or not is_masked or not (current := as_read(self.graph, self.namespace, pair)):
            return pair
        old, new = (_secrets(memory, side) for memory, side in zip(current, sides, strict=True))
        if old == new:
            return pair
        is_item = current[0].at == current[1].at or not terms(pair.later.statement.sentence.replace(MASK, ""))
        if pair.relation != "restates" or is_item:
            return None
        return replace(pair, relation="replaces", reason="It gives another secret for the same thing.")

    def _open(self, found: Sequence[RelatedPair], current: tuple[Memory, Memory]) -> list["_Contest"]:
        """Those of the pairs whose claims are both in force, and on which the user has not ruled."""
        voices = relations.voices(self.graph, self.namespace, (id_ for each in found for id_ in each.claim_ids))
        contests = []
        for each in (pair for pair in found if len({id_ for id_ in pair.claim_ids if voices.get(id_)}) == 2):
            past = relations.past(self.graph, self.namespace, *each.claim_ids, conflict_id(*current))
            if not past.is_answered:
                old, new = (Voices(voices[id_]) for id_ in each.claim_ids)
                contests.append(_Contest(each, old, new, past))
        return contests

    def _replace(self, found: Sequence[RelatedPair]) -> list[RelatedPair]:
        """Returns the pairs that are left to ask about."""
        if not (current := as_read(self.graph, self.namespace, found[0])):
            return []
        earlier, later = current
        if earlier.valid_to and earlier.valid_to <= later.at:
            return []
        contests = self._open(found, current)
        records = claims.get_many(self.graph, self.namespace, (each.pair.later.claim_id for each in contests))
        sure = [c for c in contests if c.is_clear and records[c.pair.later.claim_id].verdict != "doubted"]
        if replaced := [] if later.expires_at else [each.pair for each in sure]:
            change = Change(cause=f"A later memory replaced it. {replaced[0].reason}")
            at = earlier.at if replaced[0].is_edit else max(earlier.at, later.last_said_at)
            out = decisions.supersede(self.graph, self.namespace, [each.claim_ids for each in replaced], at, change)
            self.reconciler.reconcile(self.graph, self.namespace, change, claim_ids=out, memory_ids=[later.id])
        return [each.pair for each in contests if each.pair not in replaced]

    def _ask(self, found: Sequence[RelatedPair]) -> bool:
        current = as_read(self.graph, self.namespace, found[0]) if found else None
        contests = [each for each in self._open(found, current) if not each.past.is_asked] if current else []
        if not (current and contests):
            return False
        first = max(contests, key=lambda each: _WORTH[each.pair.relation])
        pair, order = first.pair, 1 if first.is_in_order else -1
        earlier, later = current[::order]
        sentence = pair.earlier.statement.sentence
        softer = softened(sentence) if pair.relation == "excepts" and first.is_in_order else None
        disagreement = Disagreement(
            earlier,
            later,
            pairs=[(one, other) for each in contests for one, other in [each.pair.claim_ids[::order]]],
            reason=pair.reason,
            worth=_WORTH[pair.relation],
            proposal=softer and current[0].text.replace(sentence, softer, 1),
            exceptions={each.pair.later.claim_id for each in contests if each.pair.relation == "excepts"},
        )
        change = Change(cause=f"Two memories disagree. {pair.reason}")
        ask_which(self.graph, disagreement, change)
        older = (each.pair.earlier for each in contests)
        claims.reopen(self.graph, self.namespace, [s.claim_id for s in older if s.statement.claim.kind == "world"])
        self.reconciler.reconcile(self.graph, self.namespace, change, memory_ids=[each.id for each in current])
        return True

    def _note(self, found: Sequence[RelatedPair]) -> None:
        current = as_read(self.graph, self.namespace, found[0]) if found else None
        if current and (pairs := [c.pair.claim_ids for c in self._open(found, current) if not c.past.is_asked]):
            change = Change(cause=found[0].reason)
            note_unsure(self.graph, self.namespace, pairs, found[0].reason, change)
            decisions.note_conflicts(self.graph, self.namespace, [each.id for each in current])


def replace_whole(graph: Queries, reconciler: Reconciler, read: Memory) -> None:
    """Where a memory or the one that it names makes no claim, there are only the memories to go by."""
    found = memories.get_many(graph, read.namespace, [read.id, *read.replaces]) if read.replaces else {}
    if not ((new := found.pop(read.id, None)) and new.in_force):
        return
    held = claims.of_memories(graph, new.namespace, [new.id, *found])
    for old in (each for each in found.values() if each.in_force and Voices([new]).speaks_for(Voices([each]))):
        was_undone = any(each.undone_by for each in revisions.find(graph, old.namespace, "of_memory", old.id))
        if (not held[old.id] or (not held[new.id] and len(held[old.id]) == 1)) and not was_undone:
            change = Change(cause="A later memory was stored in its place.")
            in_force.rewrite(graph, old, new, change)
            reconciler.reconcile(graph, new.namespace, change, memory_ids=[old.id])


@dataclass(frozen=True)
class _Contest:
    pair: RelatedPair
    old: Voices
    new: Voices
    past: relations.Past

    @property
    def is_in_order(self) -> bool:
        """The earlier claim has not been said again since."""
        return self.pair.is_edit or self.pair.is_named or self.old.last_said <= self.new.last_said

    @property
    def is_clear(self) -> bool:
        """The later claim replaces the earlier with no question."""
        pair, old, new = self.pair, self.old, self.new
        if pair.relation != "replaces" or self.past.was_undone or self.past.was_kept or not self.is_in_order:
            return False
        if not (new.speaks_for(old) or (pair.is_plain and new.may_tell(old))):
            return False
        # The world does not change because a later note misremembers it.
        if Pair(pair.earlier.statement, pair.later.statement).is_of_the_world and not pair.is_plain:
            return False
        is_later = not old.last_dated or bool(new.last_dated and new.last_dated > old.last_dated)
        return pair.is_edit or pair.is_named or is_later


def _by_memories(related: Sequence[RelatedPair]) -> list[list[RelatedPair]]:
    groups: dict[tuple[str, str], list[RelatedPair]] = defaultdict(list)
    for each in related:
        groups[each.earlier.memory_id, each.later.memory_id].append(each)
    return list(groups.values())


def _with(pair: RelatedPair, shared: dict[str, str]) -> RelatedPair:
    earlier, later = (replace(s, claim_id=shared.get(s.claim_id, s.claim_id)) for s in (pair.earlier, pair.later))
    return replace(pair, earlier=earlier, later=later)


def _secrets(memory: Memory, said: Said) -> set[str]:
    start, end = said.statement.claim.span or (0, len(memory.text))
    return {secret for (at, _), secret in zip(masks_in(memory.text), memory.secrets, strict=False) if start <= at < end}
