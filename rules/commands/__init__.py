"""The commands that every rule set shares, and their usual parameters."""
