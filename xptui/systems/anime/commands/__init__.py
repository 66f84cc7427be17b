"""What can be asked for in the anime system."""
