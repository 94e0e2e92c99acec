"""A fight being played, whether on the screen or from the command line."""
