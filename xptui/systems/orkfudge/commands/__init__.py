"""What can be asked for in OrkFUDGE."""
