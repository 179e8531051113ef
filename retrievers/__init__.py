"""Evidence sources and the HTTP policy that they share."""
