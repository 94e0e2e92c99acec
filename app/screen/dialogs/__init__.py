"""Small modes that any screen may open: a choice, a line of text, a list to pick from."""
