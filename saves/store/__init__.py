"""A fight on disk: its snapshot and its history."""
