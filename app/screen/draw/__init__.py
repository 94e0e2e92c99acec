"""From state to rows of styled text. Nothing here holds state or handles a key."""
