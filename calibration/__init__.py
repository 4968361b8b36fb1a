"""From a device to the table: grids, lattices, registration and profiles. Knows no game."""
