"""Convert the bytes that a program printed to the text that a person would see."""

import re


def as_plain_text(printed: bytes) -> str:
    """Decode a program's output, and remove its colour codes and other control characters.

    They could garble our own output.
    """
    text = printed.decode("utf-8", "replace")
    escapes = r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[ -/]*[0-~])"
    return re.sub(escapes + r"|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufe0e\ufe0f\u20e3]", "", text)
