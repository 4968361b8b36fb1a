"""Hexagonal tiles on a bare table: find their lattice, and keep hold of it from picture to picture."""
