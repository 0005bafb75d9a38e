"""A live win-probability overlay for Rocket League."""

__version__ = "0.2.0"
