"""The read side of tally. Each function takes a `Moment` and returns the document that `--json` prints."""
