"""Relating each new memory to the others: candidates, a judgement of each pair, and its outcome."""

from app.memory.relate.relator import Relator

__all__ = ["Relator"]
