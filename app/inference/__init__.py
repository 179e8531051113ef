"""Local models, each loaded on first use."""
