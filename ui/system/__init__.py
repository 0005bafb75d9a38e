"""What the app asks of the desktop: hotkeys, the pad, starting with the system."""
