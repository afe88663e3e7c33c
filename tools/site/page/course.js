// What the course adds to JupyterLab in a browser. This runs before JupyterLab starts.

import { followTheNotebookInFront, mendLinksToHeadings } from "./address.js";
import { drawTheBar } from "./bar.js";
import { passOnCorrections } from "./corrections.js";
import { keepNotebooksPortable } from "./notebook_files.js";
import { startPythonEarly } from "./pythons.js";
import { keepWhatUploadsReplace } from "./replacing.js";
import { saveWithCare } from "./saving.js";
import { connectTheStopButton } from "./stopping.js";
import { suitFingersAndSmallScreens } from "./touch.js";

const JOBS = [
  keepNotebooksPortable,
  passOnCorrections,
  saveWithCare,
  keepWhatUploadsReplace,
  connectTheStopButton,
  followTheNotebookInFront,
  mendLinksToHeadings,
  suitFingersAndSmallScreens,
  drawTheBar,
];

startPythonEarly();

// JupyterLite sets this just before it starts the app, and so before any notebook is read.
Object.defineProperty(window, "jupyterapp", {
  configurable: true,
  set(app) {
    Object.defineProperty(window, "jupyterapp", { value: app });
    for (const job of JOBS) job(app);
  },
});
