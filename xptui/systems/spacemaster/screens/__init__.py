"""The terminal screens of SpaceMaster."""
