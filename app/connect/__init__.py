"""Connects Nightproof to the programs in which people work."""
