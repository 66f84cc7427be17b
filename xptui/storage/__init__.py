"""The only code that touches a save."""
