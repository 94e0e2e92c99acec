"""Cyberpunk 2020. Its two rule sets are `house` and `book`, and they share everything else."""
