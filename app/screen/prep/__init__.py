"""Before and between fights: the start screen, the editor, the library and downtime."""
