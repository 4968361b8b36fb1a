"""Setting a sensor grid up: its port, its live picture and its calibration."""
