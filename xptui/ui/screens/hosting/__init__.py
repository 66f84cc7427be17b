"""Sharing the campaign from the GM's app."""
