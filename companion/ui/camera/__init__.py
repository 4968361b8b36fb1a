"""Setting a camera up: where it sits, which one it is, and what it makes of the table."""
