"""What follows from values alone: whether two agree, and what cannot be true."""
