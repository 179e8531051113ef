"""Select, gather, reconcile, report, schedule."""
