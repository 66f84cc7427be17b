"""What can happen in the anime system."""
