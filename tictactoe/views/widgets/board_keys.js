// Keys on a focused board are for the board. Without this, JupyterLab takes A for "insert a cell".
if (!window.tictactoeKeys) {
  window.tictactoeKeys = true;
  const onKey = (event) => {
    const grid = event.target.closest && event.target.closest(".ttt-grid");
    const isPress = event.key === " " || (event.key === "Enter" && !event.shiftKey);
    if (!grid || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!isPress && event.key.length !== 1) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    // A move made while the computer thinks would land on a board that nobody has seen.
    if (event.repeat || grid.classList.contains("ttt-thinking")) return;
    const named = "abcdefghi123456789".indexOf(event.key.toLowerCase()) % 9;
    const isLettered = !grid.classList.contains("ttt-numbered");
    const square = isPress ? event.target : isLettered && grid.children[named];
    if (square) {
      square.focus();
      square.click();
    }
  };
  window.addEventListener("keydown", onKey, true);
}
