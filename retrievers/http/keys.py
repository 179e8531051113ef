"""Keeps API keys out of whatever is written down."""

import logging
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

BLANK = "REDACTED"


def _spellings(secrets: Iterable[str]) -> set[str]:
    return {form for secret in secrets if secret for form in (secret, quote(secret, safe=""), quote_plus(secret))}


def blanked(text: str, secrets: Iterable[str]) -> str:
    for spelling in _spellings(secrets):
        text = text.replace(spelling, BLANK)
    return text


def blanked_bytes(body: bytes, secrets: Iterable[str]) -> bytes:
    for spelling in _spellings(secrets):
        body = body.replace(spelling.encode(), BLANK.encode())
    return body


class _LogFilter(logging.Filter):
    secrets: frozenset[str] = frozenset()

    def filter(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = blanked(record.getMessage(), self.secrets), None
        return True


def hide_from_logs(secrets: Iterable[str]) -> None:
    """urllib3 logs whole URLs, and some sources take their key in the URL."""
    for name in ("urllib3.connectionpool", "urllib3.connection"):
        logger = logging.getLogger(name)
        hiding = next((each for each in logger.filters if isinstance(each, _LogFilter)), None) or _LogFilter()
        hiding.secrets |= frozenset(secrets)
        logger.addFilter(hiding)
