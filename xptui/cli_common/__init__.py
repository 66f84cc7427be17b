"""What the command line's commands share, both its own and those of each system."""
