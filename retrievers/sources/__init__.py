"""The built-in sources, a file each."""
