"""What rules can read in a text: sentences, words, numbers, dates and quantities."""
