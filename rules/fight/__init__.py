"""The frozen values that a fight is made of, as far as every game shares them."""
