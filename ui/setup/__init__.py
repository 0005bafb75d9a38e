"""First run, settings and diagnosis."""
