"""Lists of outputs, as CSV or JSON Lines, in the shapes in which people save them."""
