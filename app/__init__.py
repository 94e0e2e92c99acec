"""The command language, the command line and the screen. Its Python names are not public."""
