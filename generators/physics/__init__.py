"""Text-to-video physics: our own prompts, VideoPhy's, and clips that pixels alone must fail."""
