"""From a sensor matrix to a board: which way round it lies, its faulty sensors, and its resistor bands."""
