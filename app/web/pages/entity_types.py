"""Whether an entity's type is sure enough to be shown.

The stored type is the recogniser's guess. It calls Kafka a person and Redis an organisation in every sentence alike, so
repetition proves nothing. The guess counts only where the form of a name bears it out.
"""

import re

from app.domain.entities import Entity
from app.domain.values import EntityType
from app.extraction.english.name_types import category
from app.extraction.lexicon import english, entries

_LEGAL_FORM = re.compile(r",? (?:Inc|Ltd|LLC|plc|GmbH|Corp)\.?$|..有限公司$")
_CHINESE_TITLE = re.compile(r".(?:先生|女士|医生|博士|教授|老师)$")


def _type_by_form(name: str) -> EntityType | None:
    words = name.lower().removeprefix("the ").split()
    if _LEGAL_FORM.search(name):
        return "organisation"
    if _CHINESE_TITLE.search(name):
        return "person"
    if len(words) < 2:
        return None
    if words[0] in english("honorifics"):
        return "person"
    head = words[words.index("of") - 1] if "of" in words[1:] else words[-1]
    if category(head) != "other":
        return category(head)
    return "person" if words[0] in entries("given_names", "names") else None


def sure_type(entity: Entity) -> EntityType | None:
    return entity.type if entity.type in map(_type_by_form, entity.names) else None
