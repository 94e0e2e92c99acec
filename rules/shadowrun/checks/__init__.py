"""What goes into any test: its dice, options, modifiers, cost, odds and words."""
