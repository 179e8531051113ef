"""What may leave the machine, and what never does."""
