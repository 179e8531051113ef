"""Ports on loopback."""

import os
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from filelock import FileLock, Timeout

from app.inference.downloads import cache_folder
from app.runtime.errors import StartError

LOOPBACK = "127.0.0.1"
# Below the range from which outgoing connections take their ports, so that none is lost during a restart.
_SPARE = range(27400, 28400)


def _bound(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)


def why_unusable(host: str, port: int) -> str | None:
    try:
        _bound(host, port).close()
    except OSError as error:
        return os.strerror(error.errno) if error.errno and error.errno > 0 else str(error)
    return None


def free_port() -> int:
    with _bound(LOOPBACK, 0) as listener:
        return int(listener.getsockname()[1])


def is_listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(1)
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def reserved_port(usual: int | None = None) -> Iterator[int]:
    """The usual port, or a spare one. A lock keeps two starts from choosing it before either server has bound it."""
    locks = cache_folder() / "ports"
    locks.mkdir(parents=True, exist_ok=True)
    for port in (usual, *_SPARE) if usual else _SPARE:
        lock = FileLock(locks / f"{port}.lock", thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            continue
        try:
            if why_unusable(LOOPBACK, port) is None:
                yield port
                return
        finally:
            lock.release()
    raise StartError(f"No port is free between {_SPARE.start} and {_SPARE.stop}. Stop a program that uses them.")
