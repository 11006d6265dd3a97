"""The physics tasks that are only a prompt. Pixels can fail a clip, and only a judge pass it."""

from .verifier import PhysicsVerifier

CONCEPTS = PhysicsVerifier("physics-concepts")
SPORTS = PhysicsVerifier("physics-sports")
