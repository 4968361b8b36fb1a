"""Controls and panels that several screens share."""
