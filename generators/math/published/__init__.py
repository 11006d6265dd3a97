"""Published data sets and the user's own files: finding them, reading them, choosing from them."""
