"""The one way out, and the reading of what comes back."""
