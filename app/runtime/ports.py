"""Ports on loopback."""

import os
import socket

LOOPBACK = "127.0.0.1"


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
