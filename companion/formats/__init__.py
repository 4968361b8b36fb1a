"""Files of moves, in and out, and the exports. Dictionaries go no further than this package."""

FORMAT_VERSION = 1
