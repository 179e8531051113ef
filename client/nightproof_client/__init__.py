"""The Python client of Nightproof."""

from nightproof_client.client import Nightproof
from nightproof_client.errors import ApiError, NightproofError, NotFoundError, UnreachableError

__all__ = ["ApiError", "Nightproof", "NightproofError", "NotFoundError", "UnreachableError"]
