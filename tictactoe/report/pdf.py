"""Typeset the report with typst: no LaTeX, no network, and the same bytes every time."""

import json
import logging
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import matplotlib

from tictactoe.errors import InputError
from tictactoe.host import late_import
from tictactoe.report.chart import Chart

TEMPLATE = Path(__file__).with_name("report.typ")
DEJAVU = Path(matplotlib.get_data_path(), "fonts", "ttf")
# Only the PDF/A standard makes a missing letter an error. It needs a date, which the report lacks.
PROBE = b"""#set document(date: datetime(year: 2000, month: 1, day: 1))
#for character in json(bytes(sys.inputs.data)) { par(character) }"""


def typeset(
    content: Mapping[str, object],
    chart: Chart,
    sources: Sequence[bytes],
    form: Literal["pdf", "png"],
) -> bytes:
    """Return the whole report as a PDF, or its first page as a PNG."""
    typst = late_import("typst")
    drawing = {"chart": f"chart{chart.ending}", "outline": chart.outline}
    data = json.dumps({**content, **drawing}, ensure_ascii=False)
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Only these of matplotlib's fonts: another of them has a box for every missing letter.
        for font in DEJAVU.glob("DejaVuSans*.ttf"):
            shutil.copyfile(font, Path(folder, font.name))
        fonts = _fonts_for(data + chart.text, folder)
        Path(folder, f"chart{chart.ending}").write_bytes(chart.data)
        for number, source in enumerate(sources):
            Path(folder, f"source-{number}").write_bytes(source)
        main = Path(folder, TEMPLATE.name)
        main.write_bytes(TEMPLATE.read_bytes())
        try:
            made = typst.compile(str(main), format=form, ppi=60, sys_inputs={"data": data}, **fonts)
        except typst.TypstError as error:
            reason = str(error).splitlines()[0]
            raise InputError(
                f"I cannot use the chart ({reason}): save it again as a PNG."
            ) from None
    return bytes(made[0] if isinstance(made, list) else made)


def _fonts_for(text: str, folder: str) -> dict[str, Any]:
    """Return typst's font options for this text: our own fonts, and the system's if needed."""
    typst = late_import("typst")
    unusual = sorted({c for c in text if not c.isascii() and not c.isspace()})
    if any("\ud800" <= character <= "\udfff" for character in unusual):
        raise InputError("A name or the title is not valid text: check your terminal's encoding.")
    for ours_alone in (True, False):
        fonts: dict[str, Any] = {"font_paths": [folder], "ignore_system_fonts": ours_alone}
        try:
            inputs = {"data": json.dumps(unusual)}
            typst.compile(PROBE, sys_inputs=inputs, pdf_standards="a-2b", **fonts)
        except typst.TypstError as error:
            complaint = str(error)
        else:
            return fonts
    missing = re.search(r'"(.*?)"', complaint)
    raise InputError(
        f"No font on this machine can print {missing[0] if missing else 'some of the text'}: "
        "install a font for that script, such as Noto, or write it in other letters."
    )


def is_an_earlier_report(path: Path) -> bool:
    """Tell whether this PDF is a report that we made, and that nobody has annotated."""
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)
    pypdf = late_import("pypdf")
    try:
        pdf = pypdf.PdfReader(path)
        headings = " ".join(str(getattr(entry, "title", "")) for entry in pdf.outline)
        is_ours = str(pdf.metadata and pdf.metadata.creator).startswith("Typst")
        added = {note["/Subtype"] for page in pdf.pages for note in page.annotations or ()}
    except Exception:  # a damaged PDF can fail in any way
        return False
    is_whole = re.search("Source code.*Structure chart.*Dialogues", headings)
    return is_ours and bool(is_whole) and added <= {"/Link"}
