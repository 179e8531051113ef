"""Scoring verdicts against labelled claims, and refitting the parameters to them."""
