"""Invented boxes for games on a square grid."""
