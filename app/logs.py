"""Logs as JSON lines, without the text of any memory."""

import json
import logging
import traceback
from datetime import UTC, datetime

from app.domain.errors import NightproofError


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": record.getMessage(),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # Another library's exception may quote its input, so only its type and place are kept.
            entry["error"] = str(error) if isinstance(error, NightproofError) else type(error).__name__
            entry["trace"] = "".join(traceback.format_tb(error.__traceback__))
        return json.dumps(entry, ensure_ascii=False)


def configure() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("app").setLevel(logging.INFO)
    for chatty in ("waitress.queue", "apscheduler", "neo4j"):
        logging.getLogger(chatty).setLevel(logging.ERROR)
