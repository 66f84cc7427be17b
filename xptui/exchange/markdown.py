"""Users' words in Markdown, where they must stay words."""

import re


def escaped(text: str) -> str:
    """Safe anywhere in a line: in a heading, a list, a table or emphasis."""
    text = re.sub(r"[\\`*_\[\]<>|~#@$]|&(?=#?\w+;)", r"\\\g<0>", text)
    return re.sub(r"^(\d+(?=[.)](?:\s|$))|(?=[-+](?:\s|-|$)))", r"\1\\", text)
