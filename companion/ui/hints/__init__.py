"""Asking the move finder: a hint for one player, and whether anyone can still play."""
