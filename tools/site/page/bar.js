// The bar above JupyterLab: what Python is doing, and the buttons that a reader needs most.

import { tell } from "./notices.js";
import { pythonOf } from "./pythons.js";
import { freshCopy } from "./replacing.js";
import { saveAndLeave } from "./saving.js";
import { timeSinceStop } from "./stopping.js";

const TIME_TO_STOP = 2000; // milliseconds
// Each state's words, and the button that goes with them.
const STATES = {
  none: [""],
  loading: ["Python is loading. You can read meanwhile."],
  ready: ["Python is ready."],
  withoutFiles: ["Python has no files or input() here. Use an ordinary window, and https."],
  running: ["Python is running.", "Stop"],
  asking: ["Python is waiting for you to type.", "Stop"],
  stuck: ["Python has not stopped. A restart keeps what you typed.", "Restart"],
  crashed: ["Python has crashed. Restart it, and run your cells again.", "Restart"],
  failed: ["Python did not load. Check your connection, and reload.", "Reload"],
  shutDown: ["Python is not running for this notebook.", "Reload"],
};
const HTML = `<div id="course-bar">
  <a href="../">All lessons</a>
  <span id="course-python"><span id="course-state" role="status"></span> <button id="course-act" hidden></button></span>
  <span id="course-kept">Your work is kept in this browser only.</span>
  <button id="course-files">Files</button>
  <button id="course-download" title="Save a copy of this notebook on your computer">Download</button>
  <button id="course-fresh" title="Start this notebook again. Yours is kept under another name.">Fresh copy</button>
</div>`;

function stateOf(session) {
  if (!session) return "none";
  const kernel = session.session?.kernel;
  const python = pythonOf(kernel);
  if (!kernel && session.isReady) return "shutDown";
  if (python?.state !== "ready") return python?.state ?? "loading";
  if (timeSinceStop(kernel) > TIME_TO_STOP) return "stuck";
  if (kernel.status === "busy") return kernel.hasPendingInput ? "asking" : "running";
  if (kernel.status !== "idle" || kernel.connectionStatus !== "connected") return "loading";
  return python.hasFiles ? "ready" : "withoutFiles";
}

export function drawTheBar(app) {
  document.body.insertAdjacentHTML("afterbegin", HTML);
  const [state, act] = ["course-state", "course-act"].map((id) => document.getElementById(id));
  const inFront = () => app.shell.currentWidget;

  setInterval(() => {
    const name = stateOf(inFront()?.sessionContext);
    if (name === state.dataset.name) return;
    state.dataset.name = name;
    [state.textContent, act.textContent = ""] = STATES[name];
    act.hidden = !act.textContent;
  }, 100);

  const actions = {
    Stop: () => inFront().sessionContext.session.kernel.interrupt(),
    Restart: () => inFront().sessionContext.restartKernel(),
    Reload: () => saveAndLeave(() => location.reload()),
  };
  const onTheFile = (action) => () => (inFront()?.context ? action(inFront()) : tell("Open a notebook first."));
  const download = async ({ context }) => {
    await context.save();
    await app.commands.execute("docmanager:download");
  };
  onClick("#course-act", () => actions[act.textContent]());
  onClick("#course-bar a", (link) => saveAndLeave(() => location.assign(link.href)));
  onClick("#course-files", () => app.commands.execute("filebrowser:toggle-main"));
  onClick("#course-download", onTheFile(download));
  onClick("#course-fresh", onTheFile(freshCopy));
}

function onClick(selector, action) {
  document.querySelector(selector).onclick = async (event) => {
    if (event.ctrlKey || event.metaKey) return; // which opens a link in a new tab
    event.preventDefault();
    try {
      await action(event.currentTarget);
    } catch (error) {
      tell(`That did not work: ${error.message}`);
    }
  };
}
