"""Nightproof: memory that checks itself overnight."""
