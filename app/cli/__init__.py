"""The `nightproof` command. It has to start at once, so a command imports anything heavy when it runs."""
