"""Files of moves, in and out, and the exports."""

FORMAT_VERSION = 1
