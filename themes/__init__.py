"""Colors for the screen. The file format is public; the Python names are not."""
