"""Bringing a party in, and taking a campaign out."""
