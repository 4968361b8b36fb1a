"""The USB sensor grid. Knows no game."""
