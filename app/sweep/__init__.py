"""Select, gather, judge, record; and the schedule."""
