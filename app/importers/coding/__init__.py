"""Conversations with coding assistants: what the importers and the hooks share."""
