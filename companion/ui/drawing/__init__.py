"""Boards and tiles as canvas instructions."""
