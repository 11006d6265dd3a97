"""`framegate export`: items as training data, apart from every benchmark's scenes."""
