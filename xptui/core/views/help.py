"""Rules in brief, for the help."""

Rules = tuple[tuple[str, str], ...]
"""Headed paragraphs for the help."""

OURS = "(xptui's ruling)"
SETTING = "(house rule)"
