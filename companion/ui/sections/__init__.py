"""The parts of the new-game screen."""
