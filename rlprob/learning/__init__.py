"""Fitting, comparing and gating the models."""
