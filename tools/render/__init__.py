"""Invented boxes, tables and cameras, for training and for measuring."""
