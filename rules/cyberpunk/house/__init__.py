"""The house rules: Cyberpunk 2020 on two six-sided dice."""
