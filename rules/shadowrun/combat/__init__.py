"""Guns, blades and grenades, and resisting the damage that any attack does."""
