"""The standing facts, preferences and conventions of a namespace, for a prompt that has no question yet."""

from collections import defaultdict
from dataclasses import replace

from pydantic import ConfigDict, Field

from app.domain.limits import Label
from app.domain.memories import Memory
from app.domain.model import Model
from app.judging.relations.weights import lasting
from app.memory.claim_vectors import ClaimVectors
from app.memory.recall.context import Block, Lines
from app.memory.recall.excerpts import cut_to, is_long, spans_of
from app.memory.recall.search import Recall
from app.memory.recall.standing import standings
from app.store import memories, profiles, relations

_LASTING = 0.4
_MOST_CLAIMS = 300
_SCORED_AT_ONCE = 1000


class ProfileRequest(Model):
    model_config = ConfigDict(extra="forbid")

    namespace: Label = "default"
    max_tokens: int = Field(default=600, ge=150, le=100_000)
    speaker: Label | None = None
    tag: Label | None = None
    ids: bool = False
    """Give each memory's id, for an assistant that has tools to use them with."""


def build_profile(recall: Recall, vectors: ClaimVectors, request: ProfileRequest) -> Block:
    """It counts as no recall, or the same memories would seem the most wanted for ever."""
    graph, namespace = recall.graph, request.namespace
    _score_unscored(recall, vectors, namespace)
    sentences: dict[str, list[str]] = defaultdict(list)
    for memory_id, sentence in profiles.lasting(graph, namespace, _LASTING, _MOST_CLAIMS, request.speaker, request.tag):
        sentences[memory_id].append(sentence)
    found = memories.get_many(graph, namespace, sentences)
    held = [memory for id_ in sentences if (memory := found.get(id_)) and not (memory.past or _is_task(memory))]
    lines = Lines("Standing facts and preferences.", request.max_tokens, recall.zone, with_ids=request.ids)
    left_out = 0
    for standing in standings(graph, recall.beliefs, namespace, held):
        spans = spans_of(standing.memory, sentences[standing.memory.id]) if is_long(standing.memory) else []
        shown = replace(standing, memory=cut_to(standing.memory, spans), is_excerpt=True) if spans else standing
        left_out += not lines.add(shown)
    return lines.block(notices=[f"{left_out} more did not fit. Raise `max_tokens`, or search."] * bool(left_out))


def _is_task(memory: Memory) -> bool:
    return bool(memory.context and memory.context.task)


def _score_unscored(recall: Recall, vectors: ClaimVectors, namespace: str) -> None:
    """Those of a store or an export that was analysed without a score."""
    if found := vectors(namespace, profiles.unscored(recall.graph, namespace, _SCORED_AT_ONCE)):
        scores = zip(found, lasting([*found.values()]), strict=True)
        relations.describe(recall.graph, namespace, {id_: {"lasting": each} for id_, each in scores})
