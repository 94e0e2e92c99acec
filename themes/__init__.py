"""Themes as TOML files, and their loader. The file format is public; the Python names are not."""
