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

  const onKey = (event) => {
    if (!event.target.closest) return;
    const isCommand = event.ctrlKey || event.metaKey || event.altKey;
    const isForJupyter = isCommand || (event.key === "Enter" && event.shiftKey);
    keepFromJupyter(event, isForJupyter);

    const onGrid = event.target.closest(".ttt-grid");
    const grid = onGrid || event.target.closest(".ttt-play")?.querySelector(".ttt-grid");
    if (!grid || isForJupyter) return;
    const step = { ArrowLeft: 6, ArrowRight: 1 }[event.key];
    if (step && grid.classList.contains("ttt-falling")) {
      const from = onGrid ? [...grid.children].indexOf(event.target) + step : 3;
      grid.children[from % 7].focus();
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
}
