"""From messages to snapshots and a match's record. No I/O."""
