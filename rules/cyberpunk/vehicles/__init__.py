"""Cars, bikes and aircraft, and those who drive them."""
