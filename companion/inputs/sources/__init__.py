"""Where live pictures come from. Each kind is a `Device`, and a `Feed` runs one on a thread of its own."""
