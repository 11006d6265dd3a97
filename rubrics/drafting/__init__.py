"""Asking a model to write questions about a clip, and reading what it wrote."""
