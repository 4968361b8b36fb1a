"""Invented boxes of hexagonal tiles, the tables that they lie on, and games played with them."""
