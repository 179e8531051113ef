"""A team's meeting notes, in which a fact changes and two people disagree. Start `nightproof up`, then:

python examples/meeting_notes.py
"""

import argparse

from nightproof_client import Nightproof

MEETINGS = {
    "2025-03-03": [
        ("Ines", "The Lantern project's deadline is 30 May 2025."),
        ("Tomas", "Who is looking into the checkout timeouts?"),
        ("Wei", "That's me, it is ticket OPS-2291."),
        ("Tomas", "The Lantern budget is 40,000 euros."),
    ],
    "2025-03-17": [
        ("Ines", "The Lantern project's deadline is now 27 June 2025."),
        ("Wei", "The Lantern budget is 55,000 euros."),
    ],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--namespace", default="example-team")
    team = Nightproof(namespace=parser.parse_args().namespace)
    for day, notes in MEETINGS.items():
        # `check: False` keeps a note from every outside source. It is still compared with the others.
        team.add_many(
            [
                {"text": text, "speaker": who, "at": day, "thread": f"weekly {day}", "check": False}
                for who, text in notes
            ]
        )
    team.sweep()  # It starts once the notes are analysed. Left alone, this happens overnight.

    question = "When is the Lantern deadline?"
    for label, as_of in (("now", None), ("as of 10 March", "2025-03-10")):
        [found] = team.search(question, limit=1, as_of=as_of)["results"]
        print(f"Deadline {label}: {found['text']}")

    print("\nWei on the timeouts:", team.search("checkout timeouts ticket", speaker="Wei")["results"][0]["text"])
    print("\nWhat an assistant is told about the budget:")
    print(team.context("What is the Lantern budget?", limit=2)["text"])


if __name__ == "__main__":
    main()
