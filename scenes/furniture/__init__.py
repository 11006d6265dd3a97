"""A model for every kind of thing."""
