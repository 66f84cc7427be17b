"""What is typed for dice in every system."""

from typing import Final

NEW_THROW: Final = "n"
"""In place of a die: the app throws it anew, even if it has fallen before."""
