"""The screen that the whole room reads."""
