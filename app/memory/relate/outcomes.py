"""What becomes of two memories whose claims bear on each other. Wrongly retiring one is the worst outcome."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app.domain.memories import Memory
from app.domain.reviews import Review, conflict_id
from app.domain.revisions import Change, RevisionKind
from app.domain.secrets import MASK, masks_in
from app.domain.text.terms import terms
from app.judging.relations.absolutes import softened
from app.judging.relations.suspicion import Relation
from app.memory.reconcile import Reconciler
from app.memory.relate.pairs import Said
from app.memory.succession import supersede
from app.store import claims, memories, relations, reviews, revisions
from app.store.claims import ClaimEdge
from app.store.graph import Queries

_AGAINST: tuple[Relation, ...] = ("replaces", "conflicts", "excepts")
_MOST_QUESTIONS = 2
"""For one new memory."""
_SCORE = 0.9
_WORTH = {"replaces": 0.6, "conflicts": 0.5, "excepts": 0.2}


@dataclass(frozen=True)
class RelatedPair:
    earlier: Said
    later: Said
    relation: Relation
    reason: str


@dataclass(frozen=True)
class _Voices:
    """A memory with its paraphrases, which stand and fall with it."""

    memory: Memory
    paraphrases: Sequence[Memory]

    @property
    def firsthand(self) -> list[Memory]:
        """An assistant that stores again what it recalled makes it no newer."""
        return [each for each in (self.memory, *self.paraphrases) if each.origin != "ai"]

    @property
    def last_said(self) -> tuple[datetime, int]:
        return max((each.last_said_at, each.arrival) for each in self.firsthand or [self.memory])

    @property
    def last_dated(self) -> tuple[datetime, int] | None:
        """The time at which a file was saved says little about when its words were written."""
        dated = (each for each in self.firsthand or [self.memory] if each.is_dated)
        return max(((each.last_said_at, each.arrival) for each in dated), default=None)

    @property
    def is_users(self) -> bool:
        return any(each.origin in ("user", "corrected") for each in self.firsthand)


def _secrets(memory: Memory, said: Said) -> set[str]:
    start, end = said.statement.claim.span or (0, len(memory.text))
    return {secret for (at, _), secret in zip(masks_in(memory.text), memory.secrets, strict=False) if start <= at < end}


@dataclass(frozen=True)
class Outcomes:
    """Use it within `namespaces.change`. Each decision is a change of its own, so that it can be undone alone."""

    graph: Queries
    reconciler: Reconciler
    namespace: str

    def commit(self, memory_id: str, findings: Sequence[RelatedPair]) -> None:
        """Contradictions come first: "back in Berlin" replaces "in Paris" even where it repeats an older memory."""
        by_pair: dict[tuple[str, str], list[RelatedPair]] = defaultdict(list)
        for finding in filter(None, map(self._behind_masks, findings)):
            by_pair[finding.earlier.memory_id, finding.later.memory_id].append(finding)
        opposed = [found for each in by_pair.values() if (found := [f for f in each if f.relation in _AGAINST])]
        agreeing = [found for found in by_pair.values() if not any(f.relation in _AGAINST for f in found)]
        unsettled = [found for found in opposed if not self._replace(found)]
        if not any(self._merge(memory_id, found) for found in agreeing):
            for found in unsettled[:_MOST_QUESTIONS]:
                self._ask(found)
            for found in agreeing:
                self._support(found)

    def _behind_masks(self, finding: RelatedPair) -> RelatedPair | None:
        """The same words about another secret replace the earlier ones, unless both are items of one list."""
        sides = (finding.earlier, finding.later)
        is_masked = all(MASK in side.statement.sentence for side in sides)
        if finding.relation in _AGAINST or not is_masked or not (current := self._current(finding)):
            return finding
        old, new = (_secrets(memory, side) for memory, side in zip(current, sides, strict=True))
        if old == new:
            return finding
        is_item = current[0].at == current[1].at or not terms(finding.later.statement.sentence.replace(MASK, ""))
        if finding.relation != "restates" or is_item:
            return None
        return RelatedPair(*sides, "replaces", "It gives another secret for the same thing.")

    def _current(self, finding: RelatedPair) -> tuple[Memory, Memory] | None:
        """Both memories, if they are in force, unmerged and as they were read."""
        sides = (finding.earlier, finding.later)
        found = memories.get_many(self.graph, self.namespace, [side.memory_id for side in sides])
        kept = [m for side in sides if (m := found.get(side.memory_id)) and m.version == side.version]
        kept = [memory for memory in kept if memory.in_force and not memory.duplicate_of]
        return (kept[0], kept[1]) if len(kept) == 2 else None

    def _voices(self, memory: Memory) -> _Voices:
        return _Voices(memory, relations.paraphrases(self.graph, memory))

    def _was_undone(self, memory: Memory, kind: RevisionKind, **after: str) -> bool:
        history = revisions.find(self.graph, self.namespace, "of_memory", memory.id)
        return any(each.kind == kind and each.undone_by and after.items() <= each.after.items() for each in history)

    def _was_asked(self, one: Memory, other: Memory) -> bool:
        """A question that was withdrawn when a memory was read again may return."""
        review = reviews.find(self.graph, self.namespace, conflict_id(one, other))
        return review is not None and review.state != "withdrawn"

    def _is_covered(self, memory: Memory, sides: Sequence[Said]) -> bool:
        held = claims.of_memories(self.graph, self.namespace, [memory.id])[memory.id]
        return {each.id for each in held if not each.claim.statement} <= {side.claim_id for side in sides}

    def _settle(self, change: Change, involved: Sequence[Memory], released: Sequence[str] = ()) -> None:
        ids = [memory.id for memory in involved]
        self.reconciler.reconcile(self.graph, self.namespace, change, claim_ids=released, memory_ids=ids)

    def _merge(self, new_id: str, found: Sequence[RelatedPair]) -> bool:
        same = [each for each in found if each.relation == "restates"]
        if not same or not (current := self._current(same[0])):
            return False
        earlier, later = current
        original, new = (earlier, later) if later.id == new_id else (later, earlier)
        is_whole = self._is_covered(earlier, [f.earlier for f in same]) and self._is_covered(
            later, [f.later for f in same]
        )
        # A question gives no claim, and a paraphrase is left out of search, so it would be lost to view.
        has_question = any(mark in new.text for mark in "?？")
        if not is_whole or has_question or (new.speaker != original.speaker and new.origin != "ai"):
            return False
        if new.expires_at != original.expires_at or self._was_undone(new, "merged"):
            return False
        if self._was_undone(original, "merged") or relations.paraphrases(self.graph, new):
            return False
        change = Change(cause="It says the same as another memory, in other words.")
        revisions.revise(self.graph, new, change, "merged", duplicate_of=original.id)
        released = claims.detach(self.graph, new)
        relations.share_claims(self.graph, new, original)
        self._settle(change, [new, original], released)
        return True

    def _support(self, found: Sequence[RelatedPair]) -> None:
        """Nothing vouches for itself: not an assistant, not a second memory from one source, not an inference."""
        if not (current := self._current(found[0])):
            return
        earlier, later = current
        of_earlier, of_later = (memories.relatives(self.graph, memory) for memory in current)
        shared = {id_ for id_ in set(of_earlier.sources) & set(of_later.sources) if not id_.startswith("conversation:")}
        if shared or later.id in (*of_earlier.premises, *of_earlier.inferences):
            return
        edges = []
        for each in (finding for finding in found if finding.earlier.claim_id != finding.later.claim_id):
            onward = each.relation != "generalises" and later.origin != "ai"
            back = each.relation != "details" and earlier.origin != "ai"
            ways = [(each.later, each.earlier)] * onward + [(each.earlier, each.later)] * back
            edges += [
                ClaimEdge(
                    from_id=one.claim_id, to_id=other.claim_id, stance="supports", score=_SCORE, reason=each.reason
                )
                for one, other in ways
            ]
        if edges:
            change = Change(cause="Another memory says the same.")
            claims.link(self.graph, self.namespace, edges, change)
            self._settle(change, current)

    def _replace(self, found: Sequence[RelatedPair]) -> bool:
        """Whether the matter is settled, so that there is nothing to ask."""
        if not (current := self._current(found[0])):
            return True
        earlier, later = current
        if earlier.valid_to and earlier.valid_to <= later.at:
            return True
        if self._was_undone(earlier, "superseded", superseded_by=later.id):
            return True
        old, new = self._voices(earlier), self._voices(later)
        replaced = [each for each in found if each.relation == "replaces"]
        is_same_voice = earlier.speaker == later.speaker and (new.is_users or not old.is_users) and new.firsthand
        if not (is_same_voice or not old.firsthand) or not self._is_covered(earlier, [f.earlier for f in replaced]):
            return False
        is_world = all(side.statement.claim.kind == "world" for side in (replaced[0].earlier, replaced[0].later))
        # The world does not change because a later note misremembers it.
        if old.last_said > new.last_said or (is_world and not replaced[0].later.statement.is_news) or later.expires_at:
            return False
        if old.last_dated and not (new.last_dated and new.last_dated > old.last_dated):
            return False
        if later.verdict == "doubted" or self._was_asked(earlier, later):
            return False
        change = Change(cause=f"A later memory replaced it. {replaced[0].reason}")
        for memory in (*old.paraphrases, earlier):
            supersede(self.graph, memory, later, change)
        self._settle(change, [earlier, later, *old.paraphrases])
        return True

    def _ask(self, found: Sequence[RelatedPair]) -> None:
        if not (current := self._current(found[0])):
            return
        earlier, later = sorted(current, key=lambda memory: self._voices(memory).last_said)
        if self._was_asked(earlier, later):
            return
        first = max(found, key=lambda each: _WORTH[each.relation])
        sentence = first.earlier.statement.sentence
        softer = softened(sentence) if first.relation == "excepts" and earlier.id == first.earlier.memory_id else None
        review = Review(
            id=conflict_id(earlier, later),
            kind="conflict",
            memory_id=earlier.id,
            other_id=later.id,
            proposal=softer and earlier.text.replace(sentence, softer, 1),
            reason=first.reason,
            worth=_WORTH[first.relation] * min(earlier.prior, later.prior),
        )
        change = Change(cause=f"Two memories disagree. {first.reason}")
        edges = [
            ClaimEdge(
                from_id=one.claim_id, to_id=other.claim_id, stance="contradicts", score=_SCORE, reason=each.reason
            )
            for each in found
            for one, other in [(each.later, each.earlier)] + [(each.earlier, each.later)] * (each.relation != "excepts")
        ]
        claims.link(self.graph, self.namespace, edges, change)
        claims.reopen(
            self.graph, self.namespace, [f.earlier.claim_id for f in found if f.earlier.statement.claim.kind == "world"]
        )
        reviews.ask(self.graph, self.namespace, review, change)
        self._settle(change, current)
