"""The one way to say no."""


class Refused(Exception):
    """What was asked cannot be done. The message names the cause, and `field` the input at fault."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


def require(condition: object, message: str, field: str = "") -> None:
    if not condition:
        raise Refused(message, field)
