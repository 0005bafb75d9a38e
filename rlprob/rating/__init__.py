"""The performance rating's formulas, and their explanation. No I/O."""
