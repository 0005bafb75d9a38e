"""Tries what the build made, under Wine."""
