"""The front end for phones: pages served on the local network, which send commands and draw state."""
