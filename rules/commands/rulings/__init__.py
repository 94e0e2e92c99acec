"""The GM has the last word."""
