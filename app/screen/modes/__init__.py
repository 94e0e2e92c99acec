"""What keys mean at each moment."""
