"""Phones at the table: the server that the app runs for them, and the codes that they scan."""
