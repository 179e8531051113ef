"""Remember, recall, relate, review, forget."""
