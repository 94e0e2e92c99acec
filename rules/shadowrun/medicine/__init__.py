"""First aid, patches, dying and healing."""
