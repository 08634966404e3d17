"""CircuitPython drivers and the frame loop."""
