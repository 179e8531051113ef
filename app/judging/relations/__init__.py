"""How one of the user's claims bears on another. Only `judge` runs a model; the rest is pure."""
