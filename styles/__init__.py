"""The stylesheets: a base, and one for each screen."""
