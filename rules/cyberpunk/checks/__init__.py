"""What goes into any roll. Each rule set supplies the dice."""
