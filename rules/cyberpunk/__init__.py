"""Cyberpunk 2020: all that its rule sets share. What each must supply is in `mechanics`."""
