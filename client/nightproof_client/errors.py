"""What a call can raise. Each message is one line that can be shown to a user."""


class NightproofError(Exception):
    pass


class UnreachableError(NightproofError):
    """No reply came. A write may be sent again: a repeat gets the first one's id."""


class ApiError(NightproofError):
    def __init__(self, status: int, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.status = status
        self.field = field


class NotFoundError(ApiError):
    pass
