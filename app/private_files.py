"""Files that only their owner can read."""

import os
import tempfile
from pathlib import Path


def write_private(file: Path, text: str) -> None:
    """All or nothing, and readable by the owner alone from the first byte."""
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=f".{file.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8") as draft:
            draft.write(text)
            draft.flush()
            os.fsync(descriptor)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
