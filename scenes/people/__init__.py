"""People who walk through a house, and the fixed cameras that film them."""
