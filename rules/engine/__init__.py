"""How any action is carried out, and what a game and a rule set must supply."""
