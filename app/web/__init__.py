"""Flask: the API and the pages."""
