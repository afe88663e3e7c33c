// Keys inside a widget are for the widget. Otherwise JupyterLab takes A for "insert a cell".
if (!window.tictactoeWidgetKeys) {
  window.tictactoeWidgetKeys = true;

  const keepFromJupyter = (event, isForJupyter) => {
    const { target } = event;
    const scrolls = target.closest(".jp-OutputArea") && target.scrollWidth > target.clientWidth;
    const inWidget = Boolean(target.closest(".ttt"));
    const isOurs = !isForJupyter && (inWidget || event.key.startsWith("Arrow"));
    // On the target itself, because Jupyter's shortcuts match whatever has the focus.
    if (inWidget || scrolls) target.toggleAttribute("data-lm-suppress-shortcuts", isOurs);
  };

  const squareFor = (grid, key) => {
    if (grid.classList.contains("ttt-falling")) return grid.children["0123456".indexOf(key)];
    if (grid.classList.contains("ttt-numbered")) return null;
    return grid.children["abcdefghi123456789".indexOf(key.toLowerCase()) % 9];
  };

  const squareBeside = (grid, square, key) => {
    const all = [...grid.querySelectorAll(".ttt-cell")];
    const cols = all.filter((each) => each.offsetTop === all[0].offsetTop).length;
    const rows = grid.classList.contains("ttt-falling") ? 1 : all.length / cols;
    const at = all.indexOf(square);
    if (at < 0) return all[Math.floor(rows / 2) * cols + Math.floor(cols / 2)];
    const row = Math.floor(at / cols) + ({ ArrowUp: rows - 1, ArrowDown: 1 }[key] ?? 0);
    const col = at + ({ ArrowLeft: cols - 1, ArrowRight: 1 }[key] ?? 0);
    return all[(row % rows) * cols + (col % cols)];
  };

  // A click on text would leave the focus on the cell, and so would a button that hides itself.
  const keepTheFocus = ({ target }) => {
    const widget = target.closest?.(".ttt-play, .ttt");
    if (!widget) return;
    widget.tabIndex = -1;
    if (target.closest(".ttt-resume, .ttt-move") || !widget.contains(document.activeElement)) {
      widget.focus({ preventScroll: true });
    }
  };

  const onKey = (event) => {
    if (!event.target.closest) return;
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    // Running a cell and saving are still Jupyter's. Any other shortcut could change the notebook.
    const runs = event.key === "Enter" && (isCommand || event.shiftKey);
    const isForJupyter = runs || (isCommand && event.key === "s");
    keepFromJupyter(event, isForJupyter);

    const onGrid = event.target.closest(".ttt-grid");
    const grid = onGrid || event.target.closest(".ttt-play")?.querySelector(".ttt-grid");
    if (!grid || isCommand || isForJupyter) return;
    if (event.key.startsWith("Arrow")) {
      squareBeside(grid, event.target, event.key).focus();
      event.preventDefault();
    }
    const isPress = event.key === " " || event.key === "Enter";
    const square = isPress ? onGrid && event.target : event.key.length === 1 && squareFor(grid, event.key);
    if (!square) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // A move made while the computer thinks would land on a board that nobody has seen.
    if (event.repeat || grid.classList.contains("ttt-thinking")) return;
    square.focus();
    square.click();
  };
  window.addEventListener("keydown", onKey, true);
  window.addEventListener("click", keepTheFocus, true);
}
