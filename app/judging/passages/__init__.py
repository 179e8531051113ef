"""Judging a claim against text."""
