"""Runs the labelled sets through search, judging and fusion in one process, for fitting and measuring."""
