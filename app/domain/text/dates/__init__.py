"""All reading of dates: in prose, in cells and in the names of notes."""
