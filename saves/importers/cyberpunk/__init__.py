"""Cyberpunk 2020 stat blocks, and the JSON of the Cybersmily tracker."""

from firefight.saves.importers.cyberpunk.importer import CyberpunkImporter

IMPORTER = CyberpunkImporter()
