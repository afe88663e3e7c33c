// What a tablet or a phone needs. course.css has the rest.

export function suitFingersAndSmallScreens(app) {
  addEventListener("pointerdown", hoverFirst, true);
  // The list of files would take a third of the width, so it closes when a file comes to the front.
  app.shell.currentChanged.connect(async (_, { newValue }) => {
    await Promise.all([app.restored, newValue?.revealed]);
    if (innerWidth < 1000 && newValue?.context) app.shell.collapseLeft();
  });
}

// A menu obeys only the item that the pointer has moved over, and a finger lands without moving.
function hoverFirst(event) {
  if (event.pointerType === "touch" && event.target.closest(".lm-Menu")) {
    event.target.dispatchEvent(new PointerEvent("pointermove", event));
    // The click that follows would land beside any dialog that has just opened, and close it.
    event.target.addEventListener("touchend", (end) => end.preventDefault(), { once: true });
  }
}
