"""The points on which tables differ."""

from msgspec import Struct


class HouseRules(Struct, frozen=True):
    """There are none but the prices, which a campaign keeps row by row in its catalogue."""
