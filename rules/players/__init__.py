"""What the players may see, be asked and propose."""
