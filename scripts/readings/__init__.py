"""Labelled text for the reading of claims against Wikidata, and its figures."""
