"""Trains the two small networks that ship in `companion/vision/models`."""
