"""A Cyberpunk character, their gear and their wounds, and the tables that these are read with."""
