"""Compiles the sensor grid's sketch and runs it in simavr."""
