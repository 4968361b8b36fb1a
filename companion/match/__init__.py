"""Players, turns and clocks: the event log, its fold into a score sheet, and the store."""
