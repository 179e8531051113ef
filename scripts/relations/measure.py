"""Measures how memories are related: on labelled pairs, or on conversation, where nearly nothing should happen.

    python -m scripts.relations.measure pairs scripts/relations/pairs/c.txt
    python -m scripts.relations.measure talk DATA/locomo/memories.jsonl

It analyses in its own process and leaves its namespaces behind, so set NIGHTPROOF_NEO4J_URL,
NIGHTPROOF_NEO4J_PASSWORD and NIGHTPROOF_CHROMA_URL to scratch servers on which no worker runs.
"""

import argparse
import time
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from app.domain.identity import new_id
from app.domain.memories import Draft, Memory
from app.settings import Settings
from app.store import memories, reviews
from app.store.migrations import migrate
from app.wiring import Services
from scripts.relations.labelled_pairs import Said, read_cases


class Turn(Said):
    conversation: str
    speaker: str


def analysed(services: Services, drafts: Sequence[Draft]) -> list[Memory]:
    """In a new namespace."""
    namespace = f"measure-{new_id()}"
    stored = services.graph.transact(lambda graph: services.writer.remember(graph, namespace, drafts, "owner"))
    services.analyst.finish(namespace)
    found = memories.get_many(services.graph, namespace, [memory.id for memory, _ in stored])
    return [found[memory.id] for memory, _ in stored]


def outcome(first: Memory, second: Memory) -> str:
    if first.id in (second.id, second.duplicate_of):
        return "merged"
    if not (first.in_force and second.in_force):
        return "retired"
    return "flagged" if first.status == "flagged" else "untouched"


def pairs(services: Services, path: Path) -> None:
    wanted = {"conflict": ("retired", "flagged"), "compatible": ("untouched",), "duplicate": ("merged",)}
    outcomes: dict[str, Counter[str]] = defaultdict(Counter)
    for case in read_cases(path):
        got = outcome(*analysed(services, [Draft(**each.model_dump()) for each in (case.first, case.second)]))
        outcomes[case.expect][got] += 1
        if got not in wanted[case.expect]:
            print(f"{case.expect}, but {got}: {case.first.text} | {case.second.text}", flush=True)
    for expect, counts in outcomes.items():
        print(f"{counts.total()} {expect}: {dict(counts)}")


def talk(services: Services, path: Path) -> None:
    conversations = defaultdict(list)
    for turn in map(Turn.model_validate_json, path.read_text("utf-8").splitlines()):
        draft = Draft(text=turn.text, at=turn.at, speaker=turn.speaker, thread=turn.conversation)
        conversations[turn.conversation].append(draft)
    for name, drafts in conversations.items():
        started = time.process_time()
        held = {memory.id: memory for memory in analysed(services, drafts)}
        seconds = time.process_time() - started
        for review in reviews.open_about(services.graph, next(iter(held.values())).namespace, held):
            print("flagged:", " | ".join(held[id_].text for id_ in review.memory_ids))
        for memory in held.values():
            if memory.superseded_by:
                print(f"retired: {memory.text} | {held[memory.superseded_by].text}")
        statuses = Counter(memory.status for memory in held.values())
        print(f"{name}: {len(drafts)} turns, {dict(statuses)}, {seconds:.0f} s of CPU", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=("pairs", "talk"))
    parser.add_argument("file", type=Path)
    args = parser.parse_args()
    services = Services(Settings())
    migrate(services.graph)
    (pairs if args.kind == "pairs" else talk)(services, args.file)


if __name__ == "__main__":
    main()
