"""Attacks, from their declaration to the saves, as far as both rule sets share them."""
