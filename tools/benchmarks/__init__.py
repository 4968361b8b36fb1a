"""Figures for the docs. Speed is always a ratio within one run."""
