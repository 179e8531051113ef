"""The day's tokens, counted in a file so that a restart does not refill them."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from pathlib import Path

from filelock import FileLock

from app.inference.llm_errors import LlmError

_BYTES_PER_TOKEN = 3
"""On the safe side for English, and about right for Chinese."""


def estimated_tokens(text: str) -> int:
    return len(text.encode(errors="replace")) // _BYTES_PER_TOKEN + 1


def _today() -> date:
    return datetime.now(UTC).date()


class TokenBudget:
    def __init__(self, home: Path, daily_tokens: int, today: Callable[[], date] = _today) -> None:
        self._path = home / "llm_tokens.txt"
        self._daily_tokens = daily_tokens
        self._today = today

    def spent(self) -> int:
        day, _, tokens = self._path.read_text("utf-8").partition(" ") if self._path.exists() else ("", "", "")
        return int(tokens) if day == self._today().isoformat() else 0

    def reserve(self, tokens: int) -> None:
        with FileLock(f"{self._path}.lock"):
            if self.spent() + tokens > self._daily_tokens:
                raise LlmError(f"today's {self._daily_tokens:,} tokens are spent; `llm_daily_tokens` allows more")
            self._write(self.spent() + tokens)

    def settle(self, reserved: int, used: int) -> None:
        with FileLock(f"{self._path}.lock"):
            self._write(max(self.spent() - reserved + used, 0))

    def _write(self, tokens: int) -> None:
        draft = self._path.with_suffix(".new")
        draft.write_text(f"{self._today().isoformat()} {tokens}", "utf-8")
        draft.replace(self._path)
