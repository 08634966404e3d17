"""Stand-in devices that the simulator, the MicroPython tests and the page share.

They run on both Pythons, and allocate nothing in a frame, so whatever a frame allocates is the
firmware's own doing.
"""
