"""Results as people and other programs read them: tables, JSON Lines and evidence pictures."""
