"""What all question tasks share: items, their pictures and clips, and published sets."""
