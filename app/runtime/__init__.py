"""Installs and supervises the local servers."""
