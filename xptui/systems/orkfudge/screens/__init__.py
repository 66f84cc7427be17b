"""The terminal screens of OrkFUDGE."""
