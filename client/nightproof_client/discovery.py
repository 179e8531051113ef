"""Finds the service: by argument, then by environment, then by the file that `nightproof up` keeps in its folder."""

import json
import os
import sys
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

DEFAULT_PORT = 7411


class Address(NamedTuple):
    url: str
    key: str | None


def default_home() -> Path:
    """The folder that platformdirs gives the service."""
    if home := os.environ.get("NIGHTPROOF_HOME"):
        return Path(home).expanduser()
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"], "nightproof", "nightproof")
    usual = "Library/Application Support" if sys.platform == "darwin" else ".local/share"
    return Path(os.environ.get("XDG_DATA_HOME", "").strip() or Path.home() / usual, "nightproof")


def is_loopback(url: str) -> bool:
    try:
        return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")
    except ValueError:
        return False


def discover(url: str | None = None, key: str | None = None, home: Path | None = None) -> Address:
    folder = home or default_home()
    service = _read(folder / "service.json")
    port = os.environ.get("NIGHTPROOF_PORT") or DEFAULT_PORT
    url = (url or os.environ.get("NIGHTPROOF_URL") or service.get("url") or f"http://127.0.0.1:{port}").rstrip("/")
    key = key or os.environ.get("NIGHTPROOF_API_KEY")
    # This machine's key is never sent to another.
    if not key and (is_loopback(url) or url == service.get("url")):
        key = service.get("key") or _read(folder / "credentials.json").get("api_key")
    return Address(url, key)


def _read(file: Path) -> dict[str, str]:
    try:
        return dict(json.loads(file.read_bytes()))
    except (OSError, TypeError, ValueError):
        return {}
