"""Cameras, photos and sensor grids. They make observations for the referee, and record nothing."""
