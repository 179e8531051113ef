"""The morning report. It is read from the sweep's revisions, so that it holds nothing that was forgotten since."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from app.domain.confidence.belief import Verdict
from app.domain.evidence import Judgement
from app.domain.memories import Memory
from app.domain.model import Model
from app.domain.revisions import Revision
from app.domain.sweeps import Sweep
from app.memory.beliefs import Beliefs
from app.memory.explain import ClaimExplanation, explain_claims, weightiest
from app.memory.review import Question, questions
from app.privacy.waiting import waiting_names
from app.store import memories, reviews, revisions, sweeps
from app.store.graph import Queries
from app.store.privacy import PrivacyStore

_ERRORS_LISTED = 500
_VERIFIED_LISTED = 50
_EXAMPLES = 5


class OpenClaim(Model):
    text: str
    verdict: Verdict


class Item(Model):
    memory: Memory
    """As it stands now."""
    confidence_before: float
    confidence_after: float
    evidence: tuple[Judgement, ...]
    claims: tuple[OpenClaim, ...]
    """Those in doubt, where it has any. Otherwise those that could be checked and are not verified."""


class Section(Model):
    """The memories that this sweep brought into one state, the furthest moved first."""

    count: int
    items: tuple[Item, ...]


class Example(Model):
    claim: str
    memory: Memory


class Gap(Model):
    reason: str
    count: int
    examples: tuple[Example, ...]
    """The first few of its claims."""


class Report(Model):
    sweep: Sweep
    seconds: float
    corrected: Section
    doubted: Section
    conflicting: Section
    outdated: Section
    """True when they were said, and no longer."""
    verified: Section
    """In every claim that can be checked."""
    partly_verified: Section
    """In some claims. The others were not checked, or too little was found."""
    checked: dict[Verdict, int]
    """How many claims ended with each verdict, whether or not that is news."""
    not_checked: tuple[Gap, ...]
    partly_checked: tuple[Gap, ...]
    """Claims for which one source answered and another failed."""
    questions: tuple[Question, ...]
    open_questions: int
    waiting_names: int
    """How many names wait for the user's approval before they may leave."""


def _section_of(steps: Sequence[Revision]) -> str | None:
    after = {name: value for step in steps for name, value in step.after.items()}
    if after.get("status") == "superseded":
        return "corrected"
    if after.get("verdict") in ("doubted", "conflicting"):
        return str(after["verdict"])
    if after.get("ended_at"):
        return "outdated"
    return str(after["verdict"]) if after.get("verdict") in ("verified", "partly_verified") else None


def _open_claims(memory: Memory, explained: Sequence[ClaimExplanation]) -> tuple[OpenClaim, ...]:
    disputed = [each for each in explained if each.verdict in ("doubted", "conflicting")]
    telling = disputed or [each for each in explained if each.verdict in ("unchecked", "inconclusive")]
    return tuple(dict.fromkeys(OpenClaim(text=c.claim.text, verdict=c.verdict) for c in telling))


def _section(
    graph: Queries, beliefs: Beliefs, namespace: str, revised: dict[str, list[Revision]], listed: int
) -> Section:
    moves = {}
    for id_, steps in revised.items():
        if moved := [step for step in steps if "confidence" in step.after]:
            moves[id_] = moved[0].before["confidence"], moved[-1].after["confidence"]
    ids = sorted(revised, key=lambda id_: -abs(moves[id_][1] - moves[id_][0]) if id_ in moves else 0)[:listed]
    explained = explain_claims(graph, beliefs, namespace, ids)
    items = []
    for id_, memory in memories.get_many(graph, namespace, ids).items():
        before, after = moves.get(id_, (memory.confidence, memory.confidence))
        evidence, claims = weightiest(explained[id_]), _open_claims(memory, explained[id_])
        items.append(
            Item(memory=memory, confidence_before=before, confidence_after=after, evidence=evidence, claims=claims)
        )
    return Section(count=len(revised), items=tuple(items))


def _gaps(graph: Queries, sweep: Sweep, counts: Counter[str], *, answered: bool) -> tuple[Gap, ...]:
    hindered = sweeps.hindered(graph, sweep, answered=answered, each=_EXAMPLES) if counts else []
    holders = memories.get_many(graph, sweep.namespace, [each.memory_id for each in hindered])
    examples = defaultdict(list)
    for each in hindered:
        if memory := holders.get(each.memory_id):
            examples[each.problem].append(Example(claim=each.text, memory=memory))
    return tuple(
        Gap(reason=reason, count=count, examples=tuple(examples[reason])) for reason, count in counts.most_common()
    )


def report(graph: Queries, beliefs: Beliefs, sweep: Sweep, question_count: int) -> Report:
    namespace = sweep.namespace
    steps: dict[str, list[Revision]] = defaultdict(list)
    for revision in revisions.find(graph, namespace, "of_sweep", sweep.id):
        steps[revision.memory_id].append(revision)
    grouped: dict[str | None, dict[str, list[Revision]]] = defaultdict(dict)
    for memory_id, own in steps.items():
        grouped[_section_of(own)][memory_id] = own

    checked: Counter[Verdict] = Counter()
    missed: Counter[str] = Counter()
    partly: Counter[str] = Counter()
    for each in sweeps.count_checks(graph, sweep):
        if each.verdict:
            checked[each.verdict] += each.count
        if each.problem:
            (partly if each.verdict else missed)[each.problem] += each.count

    def section(name: str, listed: int = _ERRORS_LISTED) -> Section:
        return _section(graph, beliefs, namespace, grouped[name], listed)

    return Report(
        sweep=sweep,
        seconds=(sweep.finished_at - sweep.started_at).total_seconds() if sweep.finished_at and sweep.started_at else 0,
        corrected=section("corrected"),
        doubted=section("doubted"),
        conflicting=section("conflicting"),
        outdated=section("outdated"),
        verified=section("verified", _VERIFIED_LISTED),
        partly_verified=section("partly_verified", _VERIFIED_LISTED),
        checked=dict(checked),
        not_checked=_gaps(graph, sweep, missed, answered=False),
        partly_checked=_gaps(graph, sweep, partly, answered=True),
        questions=tuple(questions(graph, beliefs, namespace, reviews.queue(graph, namespace, question_count))),
        open_questions=reviews.count(graph, namespace),
        waiting_names=len(waiting_names(PrivacyStore(graph), namespace)),
    )
