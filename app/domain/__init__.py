"""Models, values, confidence and policies. Pure: no I/O beyond its own data files."""
