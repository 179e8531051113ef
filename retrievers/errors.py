"""Why a source gave no answer. No message holds a key."""


class SourceError(Exception):
    def __init__(self, problem: str, *, retry: bool = False) -> None:
        super().__init__(problem)
        self.retry = retry


class UnreadableReplyError(SourceError):
    def __init__(self, problem: str, excerpt: str) -> None:
        super().__init__(problem)
        self.excerpt = excerpt


class NotConfiguredError(Exception):
    """Raised by a retriever's `build`; the message says what would switch it on."""
