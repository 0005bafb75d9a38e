"""The threads and wiring around the pipeline."""
