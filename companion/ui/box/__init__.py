"""Choosing, confirming and naming the players' own box."""
