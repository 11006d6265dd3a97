"""Records, errors and media: what every other layer shares."""
