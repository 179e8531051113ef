"""The spaCy pipelines, each loaded when its language is first met."""

from typing import TYPE_CHECKING

from app.domain.claims import Language
from app.domain.values import EntityType
from app.inference.downloads import spacy_model

if TYPE_CHECKING:
    from spacy.language import Language as Pipeline

BATCH = 64
ENTITY_TYPES: dict[str, EntityType] = {
    "PERSON": "person",
    "ORG": "organisation",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "WORK_OF_ART": "work",
    "PRODUCT": "product",
    "EVENT": "event",
    "LAW": "other",
}


class Pipelines:
    def __init__(self) -> None:
        self._loaded: dict[Language, Pipeline] = {}

    def __getitem__(self, language: Language) -> "Pipeline":
        if language not in self._loaded:
            import spacy

            self._loaded[language] = spacy.load(spacy_model(language), exclude=["senter"])
        return self._loaded[language]
