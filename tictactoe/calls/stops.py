"""The ways in which we stop a reader's code."""


class Stopped(BaseException):
    """Not an Exception, so that the reader's `except Exception` lets it through."""


class EndlessLoop(Stopped):
    """It went round one `while` loop without coming any closer to its end."""


class TooSlow(Stopped):
    """Its time ran out, and nothing shows that it would never have finished."""

    def __init__(self, seconds: float = 0) -> None:
        self.seconds = seconds


class WantsInput(BaseException):
    """The code called input(), and nobody is there to type."""


class Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        return ["KeyboardInterrupt: you stopped this cell. Run it again to start over."]
