"""`tally play`: the same language at a prompt, in its shortest forms."""
