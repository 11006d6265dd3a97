"""A folder of drafted questions: what was bought, the blind tests, and people's decisions."""
