"""The same app, over SSH."""
