"""The screens that every campaign has, and a package of screens for each system."""
