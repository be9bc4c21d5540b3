"""The handlers. Each reads its words, makes one library call and shows the result."""
