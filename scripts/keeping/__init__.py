"""Fits which sentences of a coding conversation are worth keeping."""
