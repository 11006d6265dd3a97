"""Turning a set of open questions into multiple choice, with a model where rules cannot."""
