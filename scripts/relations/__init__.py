"""Fitting and measuring the comparison of memories."""
