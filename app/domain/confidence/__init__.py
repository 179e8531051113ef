"""From a claim's evidence to its confidence and verdict."""
