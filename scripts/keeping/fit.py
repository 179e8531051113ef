"""`python -m scripts.keeping.fit` fits the weights of `worth`, and measures them on the held-out sentences."""

import json
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from app.importers.coding.worth import DATA, WEIGHTS_FILE, features, log_odds

_ORIGIN = "Fitted by scripts/keeping/fit.py on fitted.txt, which is model-written and model-labelled."


def labelled(name: str) -> tuple[list[str], list[bool]]:
    lines = [
        line for line in Path(__file__).with_name(name).read_text("utf-8").splitlines() if not line.startswith("#")
    ]
    return [line[2:] for line in lines], [line.startswith("+") for line in lines]


def main() -> None:
    sentences, labels = labelled("fitted.txt")
    rows = np.stack([features(each) for each in sentences])
    mean, spread = rows.mean(axis=0), rows.std(axis=0)
    model = LogisticRegression(C=0.03, max_iter=1000).fit((rows - mean) / spread, labels)
    weights = model.coef_[0] / spread
    bias = float(model.intercept_[0] - weights @ mean)
    fitted = {"origin": _ORIGIN, "bias": round(bias, 4), "weights": [round(float(each), 4) for each in weights]}
    Path(str(DATA / WEIGHTS_FILE)).write_text(json.dumps(fitted) + "\n", "utf-8")

    sentences, labels = labelled("held_out.txt")
    kept = [label for label, each in zip(labels, sentences, strict=True) if log_odds(each) > 0]
    for label, kind in ((True, "lasting"), (False, "other")):
        print(f"Kept {kept.count(label)} of {labels.count(label)} {kind} sentences.")


if __name__ == "__main__":
    main()
