"""First aid, healing, and the Trauma Team."""
