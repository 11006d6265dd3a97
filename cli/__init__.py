"""The commands. They parse, call and print, and import what they call only when they run."""
