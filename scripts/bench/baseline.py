"""The plain way to check a claim: BM25's top three passages, DeBERTa-v3-base in float32, and a flat update."""

import time
from collections.abc import Sequence

import numpy as np

from app.inference.downloads import hub_model
from scripts.accuracy.search import Bm25
from scripts.bench.measuring import Row

_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_PULL = 0.7 * 1.0
"""The source's weight times the strength, at the strength that decides most claims."""


def check(claims: Sequence[Row], passages: Sequence[Row], prior: float) -> tuple[list[str], float]:
    """The verdicts, and the seconds that they took once the model and the index were loaded."""
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(hub_model(_MODEL))
    model = AutoModelForSequenceClassification.from_pretrained(hub_model(_MODEL), dtype=torch.float32).eval()
    texts = [passage["text"] for passage in passages]
    index, verdicts, started = Bm25(texts), [], time.perf_counter()
    for claim in claims:
        best = [texts[place] for place in np.argsort(-index(claim["text"]))[:3]]
        pairs = tokenizer(best, [claim["text"]] * 3, padding=True, truncation=True, max_length=512, return_tensors="pt")
        with torch.inference_mode():
            stances = [model.config.id2label[int(each)] for each in model(**pairs).logits.argmax(-1)]
        confidence = prior
        for pull in ({"entailment": _PULL, "contradiction": -_PULL}.get(stance, 0) for stance in stances):
            confidence = confidence * (1 + pull) / (confidence * (1 + pull) + (1 - confidence) * (1 - pull))
        verdicts.append("verified" if confidence >= 0.85 else "doubted" if confidence <= 0.4 else "inconclusive")
    return verdicts, time.perf_counter() - started
