"""The background process, which holds the heavy models: `python -m app.worker`."""
