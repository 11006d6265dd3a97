"""Scripted attempts at the fixed views, whose right verdict is known."""
