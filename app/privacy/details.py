"""Details that identify a person, a home, an account or a machine."""

import re

from app.domain.claims import Span
from app.domain.secrets import masks_in

_STREET = "Street|St|Road|Rd|Lane|Ln|Avenue|Ave|Drive|Close|Court|Crescent|Way|Terrace|Place|Row|Mews|Gardens|Blvd"
_SHAPES = (
    # An e-mail address or a handle
    r"[\w.+-]{1,64}@[\w-]+\.\w[\w.-]*|(?<![\w@])@\w{3,}",
    # A link, host or path
    r"\w://\S*|\bwww\.\S*|\b\d{1,3}(?:\.\d{1,3}){3}\b|[\w-]{1,60}\.(?:internal|local|lan|corp)\b"
    r"|\b[a-z][\w-]{1,60}\.[\w-]{2,60}\.[a-z]{2,}\b\S*|(?:^|\s)(?:~|/\w+)/\w\S*|\b[A-Z]:\\\S*|\b[A-Z]+_[A-Z_]+=\S*",
    # A street address
    rf"\b\d{{1,5}}[A-Za-z]? (?:[A-Z][\w'-]+ ){{1,3}}(?:{_STREET})\b"
    r"|\b(?i:flat|apt\.?|apartment|suite|p\.?o\.? box) #?\d"
    r"|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b|\w{0,40}(?:stra(?:ss|ß)e|weg|gasse|straat|gatan) \d"
    r"|\b\d+,? (?i:rue|calle|via) |[路街巷弄道村]\d+号|\d+(?:栋|幢|单元|室|号楼)",
    # A phone number
    r"\+\d[\d ()-]{8,}|\(\d{2,3}\) ?\d{3}"
    r"|(?<![\d,.])(?<!\d )(?:\d{3}[ .-]\d{3,4}[ .-]\d{4}|0\d{2,4}[ -]\d{3,8})(?!\d)",
    # An identifying number
    r"(?<![\d.])\d{11,}|\b\d{3}-\d{2}-\d{4}\b|\b[A-Z]{2}\d{2}(?: ?[A-Z\d]{4}){3,}"
    r"|(?<![A-Za-z\d])[A-Z]+-?\d{5,}|(?<![A-Za-z\d])(?=(?:[A-Za-z]*\d){3})(?=(?:\d*[A-Za-z]){3})[A-Za-z\d]{9,}",
)


def identifying_details(text: str) -> list[Span]:
    """Where they stand, secrets among them."""
    return masks_in(text) + [found.span() for shape in _SHAPES for found in re.finditer(shape, text)]
