"""Benchmarks and fitting."""
