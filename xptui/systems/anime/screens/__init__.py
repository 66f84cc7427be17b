"""The terminal screens of the anime system."""
