"""Text that can be stored. A program that cuts text in UTF-16 can leave half an emoji, which UTF-8 cannot hold."""

import re
from typing import Any

_HALF = re.compile("[\ud800-\udfff]")


def mended(value: Any) -> Any:
    """With U+FFFD for each half that stands alone, in a string or at any depth of what JSON gives."""
    if isinstance(value, str):
        return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if _HALF.search(value) else value
    if isinstance(value, dict):
        return {mended(name): mended(item) for name, item in value.items()}
    return [mended(item) for item in value] if isinstance(value, list) else value
