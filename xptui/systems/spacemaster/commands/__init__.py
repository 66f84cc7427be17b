"""What can be asked for in SpaceMaster."""
