"""The campaign file: one SQLite database holding the log, the prose and two caches."""
