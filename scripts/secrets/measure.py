"""Measures how many secrets are hidden, and how many harmless sentences stay whole.

python -m scripts.secrets.measure DATA [--set held_out.txt] [--misses]
"""

import argparse
import time
from pathlib import Path

from app.domain.context import Context
from app.domain.secrets import covered
from app.inference.embedder import Embedder
from app.inference.settings import SECRETS_MODEL
from app.privacy.secrets.finder import Finder
from scripts.secrets.examples import Example, example, lines_of, ordinary


def is_right(find: Finder, case: Example) -> bool:
    """No letter or digit of a secret shows, and a text without one is unchanged."""
    spans = find(case.text, Context(previous=case.lead))
    places = (place for start, end in case.secrets for place in range(start, end) if case.text[place].isalnum())
    return all(any(start <= place < end for start, end in spans) for place in places) if case.secrets else not spans


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="tuning.txt")
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    find, cases = Finder(Embedder(SECRETS_MODEL).bert), [example(line) for line in lines_of(args.set)]
    groups = {
        "secrets hidden": [case for case in cases if case.secrets],
        "near misses whole": [case for case in cases if not case.secrets],
        "ordinary sentences whole": [Example("", text, []) for text in ordinary(args.data)[1]],
    }
    for name, group in groups.items():
        start = time.process_time()
        missed = [case for case in group if not is_right(find, case)]
        each_ms = 1000 * (time.process_time() - start) / len(group)
        print(f"{name}: {len(group) - len(missed)} of {len(group)}, {each_ms:.1f} ms each")
        for case in missed if args.misses else ():
            print(f"  {case.text!r} -> {covered(case.text, find(case.text, Context(previous=case.lead)))[0]!r}")


if __name__ == "__main__":
    main()
