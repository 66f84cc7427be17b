"""The app over SSH."""
