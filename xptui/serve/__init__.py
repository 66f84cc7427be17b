"""Sharing a campaign with clients. What is not in `ssh` holds for every kind of client."""
