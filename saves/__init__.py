"""Everything on disk. The file formats are public; this package's Python names are not."""
