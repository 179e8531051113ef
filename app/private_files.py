"""Files that only their owner can read."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def write_private(file: Path, text: str) -> None:
    """All or nothing, and readable by the owner alone from the first byte."""
    with replacing(file, text.replace("\n", os.linesep).encode(), prefix=f".{file.name}."):
        pass


@contextmanager
def replacing(file: Path, content: bytes, *, prefix: str) -> Iterator[Path]:
    """Yields a private draft that is on disk. It takes the file's place, unless the block raises."""
    descriptor, name = tempfile.mkstemp(dir=file.parent, prefix=prefix)
    try:
        with os.fdopen(descriptor, "wb") as draft:
            draft.write(content)
            draft.flush()
            os.fsync(descriptor)
        yield Path(name)
        Path(name).replace(file)
    finally:
        Path(name).unlink(missing_ok=True)
