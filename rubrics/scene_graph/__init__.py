"""What a VLM is told in each step of the scene-graph strategy, and how its replies are read."""
