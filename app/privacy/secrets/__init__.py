"""Finding passwords, keys and codes, once, where text comes in."""
