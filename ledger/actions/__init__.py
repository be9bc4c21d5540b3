"""Each verb in one place: how it is said, what it takes, and what it does."""
