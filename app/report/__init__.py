"""The morning report and its notifications."""
