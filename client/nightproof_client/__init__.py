"""The Python client of Nightproof."""
