"""`python -m app.runtime.fetch WHAT`: the process of one set-up step."""

import sys
from pathlib import Path

from app.inference.downloads import hub_model, spacy_model
from app.privacy.name_lists import name_lists, open_index
from app.privacy.secrets.formats import scanner
from app.runtime.java import install_java
from app.runtime.neo4j_install import install_neo4j
from app.settings import Settings


def fetch(what: list[str]) -> None:
    match what:
        case ["java"]:
            install_java()
        case ["neo4j"]:
            install_neo4j()
        case ["spacy", language]:
            spacy_model(language)
        case ["model", name]:
            hub_model(name)
        case ["names", source, home]:
            open_index(*name_lists(Settings(public_names=source, home=Path(home))))
        case ["token-rules"]:
            scanner()
        case _:
            raise ValueError(f"There is no set-up step {what}")


if __name__ == "__main__":
    try:
        fetch(sys.argv[1:])
    except Exception as error:  # The parent shows the last line, and libraries spread their reasons over several.
        sys.exit(" ".join(str(error).split())[:400] or type(error).__name__)
