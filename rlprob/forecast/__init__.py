"""From match events to a chance of winning. No I/O."""
