"""Fitting and measuring the model that finds secrets in prose."""
