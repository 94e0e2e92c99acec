"""Shadowrun second edition, diceless."""
