"""Fits the weights that read a conflict from the relation model's inner states.

    python -m scripts.fit_relations [--model NAME] [--depth 20] [--write]

The first run takes about three minutes on one core. Model outputs are cached.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict
from sklearn.preprocessing import StandardScaler

from app.inference.downloads import cache_folder
from app.inference.nli import Nli
from app.inference.settings import ModelSettings
from app.judging.relations.clash import WEIGHTS_FILE, Weights, prompt
from scripts.accuracy.cache import Outputs
from scripts.labelled_pairs import FOLDER, read_cases

FITTED = ("fitting.txt", "a.txt", "b.txt")
ORIGIN = f"Fitted by scripts/fit_relations.py on the model-labelled pairs in {', '.join(FITTED)}."
_TARGET = Path(__file__).parents[1] / "app/judging/relations/data" / WEIGHTS_FILE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default=ModelSettings().relation_model)
    parser.add_argument("--depth", type=int, default=20, help="the layer that is read")
    parser.add_argument("--cache", type=Path, default=cache_folder() / "model-outputs.sqlite")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    args = parser.parse_args()

    cases = [case for name in FITTED for case in read_cases(FOLDER / name)]
    nli, prompts = Nli(args.model), [prompt(case.first.text, case.second.text) for case in cases]
    states = np.stack(
        Outputs(args.cache).get(f"{args.model}@{args.depth}", prompts, lambda p: nli.states(p, args.depth))
    )
    labels = np.array([case.expect == "conflict" for case in cases])
    scaler = StandardScaler().fit(states)
    scaled, regression = scaler.transform(states), LogisticRegression(C=0.01, max_iter=500)

    groups = [case.first.text for case in cases]
    held_out = cross_val_predict(regression, scaled, labels, groups=groups, cv=GroupKFold(5), method="predict_proba")
    print(f"{len(cases)} pairs, {labels.sum()} conflicts. Five folds, without the rules:")
    for bar in (0.3, 0.5, 0.8, 0.9, 0.98):
        over = held_out[:, 1] >= bar
        print(f"at {bar}: {over[labels].mean():.3f} of the conflicts, {over[~labels].mean():.3f} of the others")

    if args.write:
        weights = regression.fit(scaled, labels).coef_[0] / scaler.scale_
        bias = round(float(regression.intercept_[0] - weights @ scaler.mean_), 4)
        rounded = tuple(float(f"{each:.4g}") for each in weights)
        fitted = Weights(origin=ORIGIN, model=args.model, depth=args.depth, bias=bias, weights=rounded)
        _TARGET.write_text(fitted.model_dump_json() + "\n", "utf-8")


if __name__ == "__main__":
    main()
