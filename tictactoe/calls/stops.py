"""The ways in which we stop a reader's code."""


class Stopped(BaseException):
    """Not an Exception, so that the reader's `except Exception` lets it through."""


class DidNotEnd(Stopped):
    """Its time ran out. Nobody can tell whether it would have ended later."""


class TooBig(Stopped):
    """It was filling the computer's memory."""


class WantsInput(BaseException):
    """The code called input(), and nobody is there to type."""


class Interrupted(KeyboardInterrupt):
    def _render_traceback_(self) -> list[str]:
        return ["KeyboardInterrupt: you stopped this cell. Run it again to start over."]
