"""The command language: from typed words to an intent, and back."""
