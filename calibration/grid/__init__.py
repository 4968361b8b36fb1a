"""Square grids: finding one in a picture, and following it from picture to picture."""
