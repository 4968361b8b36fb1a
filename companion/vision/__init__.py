"""From frames to observations: what changed, and the face and colour of each tile."""
