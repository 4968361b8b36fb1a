"""The players' own box: found in a picture, confirmed once, and kept for later games."""
