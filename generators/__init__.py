"""Items, reference solutions, faulty attempts and distortions. Nothing here reads pixels back."""
