"""Exact numbers, users' text and refusals, which every other package uses."""
