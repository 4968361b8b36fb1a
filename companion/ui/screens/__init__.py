"""One module a screen, with its layout in the KV file beside it."""
