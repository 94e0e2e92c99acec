"""Values that describe themselves: annotations, and reading, writing and editing by them."""
