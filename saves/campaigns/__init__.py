"""What follows a crew from fight to fight: their sheets, their settings and their seats."""
