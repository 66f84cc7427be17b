"""What can happen in SpaceMaster."""
