"""Combatants from stat blocks, spreadsheets and other trackers' JSON."""
