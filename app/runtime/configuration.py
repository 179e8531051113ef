"""Reads settings with errors that a person can act on, and hands them to other processes."""

import json
import os
import tomllib
from pathlib import Path
from typing import Any

from pydantic import SecretStr, ValidationError
from pydantic_settings import SettingsError

from app.runtime.errors import StartError
from app.settings import FILE_NAME, Settings, default_home

_NO_STRICT_MODE = (
    "Only names that are known to be public leave now. To allow no more than a snapshot's labels and the names that "
    'you approve, set `public_names = "off"`.'
)


def load_settings(**overrides: Any) -> Settings:
    file = Path(overrides.get("home") or default_home()).expanduser() / FILE_NAME
    if os.environ.get("NIGHTPROOF_PRIVACY_STRICT"):  # Ignoring it would let more leave than its user chose.
        raise StartError(f"Unset NIGHTPROOF_PRIVACY_STRICT. {_NO_STRICT_MODE}")
    try:
        return Settings(**overrides)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]) if first["loc"] else "settings"
        if name == "privacy_strict":
            raise StartError(f"Remove `privacy_strict` from {file}. {_NO_STRICT_MODE}") from None
        if first["type"] == "extra_forbidden":
            raise StartError(f"{file} has `{name}`, which is not a setting. Remove it or mend its name.") from None
        problem = first["msg"].removeprefix("Value error, ")
        raise StartError(f"Bad setting `{name}`: {problem}. Change NIGHTPROOF_{name.upper()} or {file}.") from None
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise StartError(f"{file} is not valid TOML: {error}.") from None
    except SettingsError as error:
        raise StartError(f"Bad setting: {error}.") from None


def as_environment(settings: Settings) -> dict[str, str]:
    """The variables from which `Settings()` is built again with the same values."""
    values = {name: getattr(settings, name) for name in settings.model_fields_set | {"home"}}
    return {f"NIGHTPROOF_{name.upper()}": _text(value) for name, value in values.items()}


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, SecretStr):
        return value.get_secret_value()
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, default=_text)
    return str(value)
