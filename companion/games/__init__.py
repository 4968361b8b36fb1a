"""Pure rules: a package a game, behind one protocol."""
