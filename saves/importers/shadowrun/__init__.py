"""Shadowrun second edition stat blocks and character sheets."""

from firefight.saves.importers.shadowrun.importer import ShadowrunImporter

IMPORTER = ShadowrunImporter()
