"""Entering a move by touch: a draft that knows nothing of Kivy, and a keypad for each surface."""
