"""The always-on-top overlay."""
