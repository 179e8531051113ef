"""A sample to try the product on. It goes through the same code as a user's data."""
