"""The engine's parts: the I/O-free pipeline and the threads around it."""
