"""The Report that make_report() returns, and how a notebook displays it and its parts."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from tictactoe.display.panel import FAILED, PASSED, Exhibit, Panel
from tictactoe.report.dialogues import Dialogue


@dataclass(frozen=True, repr=False)
class LazyImage:
    """An image that is rendered only when a notebook displays it."""

    make: Callable[[], bytes]
    form: str
    description: str

    def __repr__(self) -> str:
        return self.description

    def _repr_mimebundle_(self, **_: object) -> dict[str, bytes | str]:
        data = self.make()
        is_text = self.form.startswith("svg")
        return {f"image/{self.form}": data.decode("utf-8", "replace") if is_text else data}


@dataclass(frozen=True, repr=False)
class Report:
    """What make_report() returns: the file's path, whether its moves passed, and its parts."""

    path: Path
    passed: bool
    dialogues: Panel
    chart: object  # None, like first_page, where only the dialogues were written
    first_page: LazyImage | None
    remarks: tuple[str, ...]
    save_dialogues: Callable[[str | Path], "Report"]

    def _summary(self) -> Panel:
        # JupyterLab would "open" it by bringing forward any tab that shows an older one.
        name = escape(self.path.name)
        link = f'<a href="{quote(self.path.as_posix())}" download="{name}">Download {name}</a>'
        details: tuple[str | Exhibit, ...] = (*self.remarks, Exhibit(str(self.path), link))
        details += ("If an older one is open in a tab, close that and open it again.",)
        return Panel(PASSED if self.passed else FAILED, "The report is written.", details)

    def __repr__(self) -> str:
        return repr(self._summary())

    def _repr_html_(self) -> str:
        return self._summary()._repr_html_()


def dialogues_text(dialogues: list[Dialogue]) -> str:
    return "\n\n".join(f"{dialogue.caption}\n\n{dialogue.text}" for dialogue in dialogues) + "\n"


def as_panel(dialogues: list[Dialogue]) -> Panel:
    cards = "".join(
        '<div style="display:inline-block;vertical-align:top;margin:8px 24px 8px 0">'
        f'<b>{escape(dialogue.caption)}</b><pre style="margin:4px 0">{escape(dialogue.text)}</pre>'
        f"{escape(dialogue.complaint)}</div>"
        for dialogue in dialogues
    )
    wrong = sum(bool(dialogue.complaint) for dialogue in dialogues)
    headline = f"Wrong moves: {wrong} of 7." if wrong else "All seven moves are right."
    return Panel(
        FAILED if wrong else PASSED, headline, (Exhibit(dialogues_text(dialogues), cards),)
    )
