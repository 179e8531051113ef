"""Fit the weights of recall's signals on labelled conversations, and measure them on the others.

    python -m scripts.fit_recall FOLDER [--fit 3] [--rerank]

FOLDER holds LoCoMo as `memories.jsonl` and `questions.jsonl`. The weights are printed in the form of
app/memory/recall/data/weights.toml. Set NIGHTPROOF_NEO4J_URL, _NEO4J_PASSWORD and _CHROMA_URL to scratch servers:
each conversation is stored in a namespace `fit-recall-…` and left there for the next run.
"""

import argparse
import statistics
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from app.domain.memories import Draft
from app.memory.recall.ranking import Weights, shipped_weights
from app.memory.recall.request import Search
from app.memory.recall.search import Recall
from app.memory.recall.signals import Signals
from app.settings import Settings
from app.store.migrations import migrate
from app.wiring import Services
from scripts import labelled

# Small talk has few identifiers and no expired facts, and it tells of little that lies ahead. Its questions reuse
# the turns' words, so meaning would get less than a paraphrase or another language needs.
_BOUNDS = {"literal": (6.0, 6.0), "past": (-0.7, -0.7), "tells_of_then": (2.0, None), "brevity": (None, 0.0)}
_BOUNDS |= {"words": (2.0, None), "meaning": (6.0, None)}
_SHRINKAGE = 0.2
_FALSE_PREMISE = 5


class Trial(NamedTuple):
    conversation: str
    search: Search
    answers: list[str]


def load(services: Services, folder: Path) -> list[Trial]:
    turns = labelled.rows(folder / "memories.jsonl")
    stored: dict[str, str] = {}
    for name in sorted({turn["conversation"] for turn in turns}):
        own = [turn for turn in turns if turn["conversation"] == name]
        drafts = [Draft(text=turn["text"], speaker=turn["speaker"], at=turn["at"], thread=name) for turn in own]
        added = services.writer.remember(services.graph, f"fit-recall-{name}", drafts, "fit")
        stored |= {turn["id"]: memory.id for turn, (memory, _) in zip(own, added, strict=True)}
        while services.mirror.drain(f"fit-recall-{name}"):
            pass
    return [
        Trial(
            row["conversation"],
            Search(namespace=f"fit-recall-{row['conversation']}", query=row["question"]),
            [stored[turn] for turn in row["evidence"]],
        )
        for row in labelled.rows(folder / "questions.jsonl")
        if row["category"] != _FALSE_PREMISE
    ]


def fit(recall: Recall, trials: Sequence[Trial]) -> Weights:
    """The weights under which each question's answers are likeliest among its candidates."""
    pools = []
    for trial in trials:
        ranked = recall.ranking(trial.search, [])
        found = np.array([each.candidate.id in trial.answers for each in ranked])
        if found.any():
            pools.append((np.array([each.signals for each in ranked], dtype=float), found / len(trial.answers)))

    def loss(weights: Any) -> tuple[float, Any]:
        value, slope = _SHRINKAGE * weights @ weights, 2 * _SHRINKAGE * weights
        for signals, wanted in pools:
            scores = signals @ weights
            value += wanted.sum() * logsumexp(scores) - wanted @ scores
            slope += (wanted.sum() * softmax(scores) - wanted) @ signals
        return value, slope

    bounds = [_BOUNDS.get(name, (0.0, None)) for name in Signals._fields]
    fitted = minimize(loss, np.array(recall.weights.signals), jac=True, bounds=bounds, tol=1e-6).x
    return Weights(Signals(*fitted.round(1).tolist()), shipped_weights().reranker)


def measure(recall: Recall, trials: Sequence[Trial]) -> str:
    shares, seconds = [], []
    for trial in trials:
        started = time.perf_counter()
        found = {hit.standing.memory.id for hit in recall.hits(trial.search, [])}
        seconds.append(time.perf_counter() - started)
        shares.append(statistics.mean(answer in found for answer in trial.answers))
    median = 1000 * statistics.median(seconds)
    return f"recall at 10 {statistics.mean(shares):.3f} on {len(trials)} questions, median {median:.0f} ms"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", type=int, default=3, help="how many conversations to fit on")
    parser.add_argument("--rerank", action="store_true", help="measure with reranking")
    arguments = parser.parse_args()
    services = Services(Settings(rerank=False))
    migrate(services.graph)
    trials = load(services, arguments.folder)
    seen = sorted({trial.conversation for trial in trials})[: arguments.fit]
    fitting = [trial for trial in trials if trial.conversation in seen]
    weights = fit(services.recall, fitting)
    print(*(f"{name} = {weight}" for name, weight in weights.signals._asdict().items()), sep="\n")
    recall = replace(services.recall, weights=weights, reranks=arguments.rerank)
    print("# fitted on:", measure(recall, fitting))
    print("# held out:", measure(recall, [trial for trial in trials if trial.conversation not in seen]))


if __name__ == "__main__":
    main()
