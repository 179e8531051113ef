"""Claim and finding to stance."""
