"""Measures how many secrets are hidden, and how many harmless sentences stay whole.

python -m scripts.secrets.measure DATA [--set held_out.txt] [--misses]
"""

import argparse
import time
from pathlib import Path

from app.domain.context import Context
from app.domain.secrets import covered
from app.extraction.utterance import Utterance
from app.inference.embedder import Embedder
from app.inference.settings import FITTED_EMBEDDER
from app.privacy.secrets.finder import Finder
from app.privacy.secrets.masker import Masker
from scripts.readings.lines import NOTES, marked_lines, vault_lines
from scripts.secrets.examples import Example, example, lines_of, ordinary


def is_right(find: Finder, case: Example) -> bool:
    """No letter or digit of a secret shows, and a text without one is unchanged."""
    spans = find(case.text, Context(previous=case.lead))
    places = (place for start, end in case.secrets for place in range(start, end) if case.text[place].isalnum())
    return all(any(start <= place < end for start, end in spans) for place in places) if case.secrets else not spans


def _note_lines(data: Path) -> list[Utterance]:
    marked = (line for file in sorted(NOTES.glob("*.txt")) for line in marked_lines(file.stem))
    in_vaults = (line for name in ("notes", "written_notes") for line in vault_lines(data / name))
    return [line.utterance for line in (*marked, *in_vaults) if line.utterance.text]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--set", default="tuning.txt")
    parser.add_argument("--misses", action="store_true")
    args = parser.parse_args()
    find, cases = Finder(Embedder(FITTED_EMBEDDER).bert), [example(line) for line in lines_of(args.set)]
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
    lines, masker = _note_lines(args.data), Masker(find)
    masked = [(each, masker.unstored(each.text, each.context)) for each in lines]
    changed = [(each, now) for each, now in masked if now != (each.text, each.context)]
    print(f"lines of notes whole, with their context: {len(lines) - len(changed)} of {len(lines)}")
    for each, (text, context) in changed if args.misses else ():
        print(f"  {each.text!r} -> {text!r} under {context and context.path}")


if __name__ == "__main__":
    main()
