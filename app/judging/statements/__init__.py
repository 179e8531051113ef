"""Compares a claim with knowledge-base statements by rule, for `app.judging.statements.judge`."""
