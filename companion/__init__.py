"""A referee for physical tabletop games."""
