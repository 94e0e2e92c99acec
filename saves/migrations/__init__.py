"""Reading what earlier releases wrote. There is one module for each earlier format."""
