"""Trips through a house, and the items, solutions and scripted attempts of its fixed views."""
