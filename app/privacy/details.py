"""Details that identify a person, a home, an account or a machine."""

import re
from functools import cache

from app.privacy.secrets import find_secrets

_STREET = "Street|St|Road|Rd|Lane|Ln|Avenue|Ave|Drive|Close|Court|Crescent|Way|Terrace|Place|Row|Mews|Gardens|Blvd"
_SHAPES = {
    "an e-mail address": r"[\w.+-]@[\w-]+\.\w|(?<![\w@])@\w{3,}",
    "a link, host or path": (
        r"\w://|\bwww\.|\b\d{1,3}(?:\.\d{1,3}){3}\b|\w\.(?:internal|local|lan|corp)\b"
        r"|\b[a-z][\w-]{1,60}\.[\w-]{2,60}\.[a-z]{2,}\b|(?:^|\s)(?:~|/\w+)/\w|\b[A-Z]:\\|\b[A-Z]+_[A-Z_]+="
    ),
    "a street address": (
        rf"\b\d{{1,5}}[A-Za-z]? (?:[A-Z][\w'-]+ ){{1,3}}(?:{_STREET})\b"
        r"|\b(?i:flat|apt\.?|apartment|suite|p\.?o\.? box) #?\d"
        r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|(?:stra(?:ss|ß)e|weg|gasse|straat|gatan) \d|\b\d+,? (?i:rue|calle|via) "
        r"|[路街巷弄道村]\d+号|\d+(?:栋|幢|单元|室|号楼)"
    ),
    "a phone number": (
        r"\+\d[\d ()-]{8,}|\(\d{2,3}\) ?\d{3}"
        r"|(?<![\d,.])(?<!\d )(?:\d{3}[ .-]\d{3,4}[ .-]\d{4}|0\d{2,4}[ -]\d{3,8})(?!\d)"
    ),
    "an identifying number": (
        r"(?<![\d.])\d{11,}|\b\d{3}-\d{2}-\d{4}\b|\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){3,}"
        r"|(?<![A-Za-z\d])[A-Z]+-?\d{5,}|(?<![A-Za-z\d])(?=(?:[A-Za-z]*\d){3})(?=(?:\d*[A-Za-z]){3})[A-Za-z\d]{9,}"
    ),
}


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    return {kind: re.compile(shape) for kind, shape in _SHAPES.items()}


def identifying_detail(text: str) -> str | None:
    """What kind of detail the text holds, if any."""
    if find_secrets(text):
        return "a password or key"
    return next((kind for kind, pattern in _patterns().items() if pattern.search(text)), None)
