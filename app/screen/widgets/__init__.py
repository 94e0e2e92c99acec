"""From state to rows of styled text. Nothing here changes the fight or handles a key."""
