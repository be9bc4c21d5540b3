"""The standing timeline, and taking things back. Nothing here rewrites a row."""
