"""Spells, and what they cost the caster."""
