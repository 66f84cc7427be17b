"""What can happen in OrkFUDGE."""
