// What the course adds to JupyterLab in a browser: a bar above it, and care for the reader's work.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const DESKTOP_KERNEL = { display_name: "Python 3 (ipykernel)", language: "python", name: "python3" };

const pause = () => new Promise((resume) => setTimeout(resume, 100));
while (!window.jupyterapp) await pause();
const app = window.jupyterapp;
const { contents } = app.serviceManager;

// A saved widget is dead without its kernel. For ours, save just the picture beside it.
const save = contents.save.bind(contents);
contents.save = (path, model) => {
  if (model?.type === "notebook" && model.content?.cells) {
    const content = structuredClone(model.content);
    for (const output of content.cells.flatMap((cell) => cell.outputs ?? [])) {
      if (output.metadata?.tictactoe) delete output.data[WIDGET_VIEW];
    }
    content.metadata.kernelspec = DESKTOP_KERNEL;
    model = { ...model, content };
  }
  return save(path, model);
};

// A file from a desktop holds its outputs as lists of lines, which would be shown with commas.
const get = contents.get.bind(contents);
contents.get = async (path, options) => {
  const model = await get(path, options);
  const cells = model.type === "notebook" ? (model.content?.cells ?? []) : [];
  for (const output of cells.flatMap((cell) => cell.outputs ?? [])) {
    if (Array.isArray(output.text)) output.text = output.text.join("");
    for (const [type, value] of Object.entries(output.data ?? {})) {
      if (Array.isArray(value) && !type.endsWith("json")) output.data[type] = value.join("");
    }
  }
  return model;
};

navigator.storage?.persist?.(); // or the browser may throw it away when the disk is short

// A menu obeys only the item that the pointer has moved over, and a finger lands without moving.
const hoverFirst = (event) => {
  if (event.pointerType === "touch" && event.target.closest(".lm-Menu")) {
    event.target.dispatchEvent(new PointerEvent("pointermove", event));
    // The click that follows would land beside any dialog that has just opened, and close it.
    event.target.addEventListener("touchend", (end) => end.preventDefault(), { once: true });
  }
};
window.addEventListener("pointerdown", hoverFirst, true);

document.body.insertAdjacentHTML(
  "afterbegin",
  `<div id="course-bar">
    <a href="../">All lessons</a>
    <span id="course-state" role="status"></span>
    <span>Your work is kept in this browser only.</span>
    <button id="course-download" title="Save a copy of this notebook on your computer">Download</button>
    <button id="course-fresh" title="Start this notebook again. Yours is kept under another name.">Fresh copy</button>
  </div>`,
);
const state = document.getElementById("course-state");
const inFront = () => app.shell.currentWidget;
const kernelInFront = () => inFront()?.sessionContext?.session?.kernel;

// JupyterLab calls a kernel idle while Python is still on its way, so we ask Python itself.
const states = new WeakMap();
const LOADING = "Python is loading. You can read meanwhile.";
const READY = navigator.serviceWorker
  ? "Python is ready."
  : "Python is ready, but cannot use files or input() in this window.";
let notice = "";

async function wake(kernel) {
  const attempt = {};
  states.set(kernel, attempt);
  // The pictures take seconds to import, which is better spent while the reader reads.
  const code = "__import__('tictactoe.views'); get_ipython().execution_count -= 1";
  try {
    const reply = await kernel.requestExecute({ code, silent: true, store_history: false }).done;
    attempt.text = reply.content.status === "ok" ? READY : "Python did not load. Reload this page.";
  } catch {
    attempt.text = "Python did not load. Reload this page.";
  }
}

function showState() {
  const kernel = kernelInFront();
  if (kernel && !states.has(kernel)) {
    // On a tablet the list of files would take a third of the width. Its icon brings it back.
    if (innerWidth < 1000) app.shell.collapseLeft();
    wake(kernel);
    kernel.statusChanged.connect((_, status) => {
      if (status === "restarting") states.set(kernel, { isRestarting: true });
    });
  }
  if (states.get(kernel)?.isRestarting && kernel.status !== "restarting") wake(kernel);
  const text = notice || (inFront()?.sessionContext ? (states.get(kernel)?.text ?? LOADING) : "");
  if (state.textContent !== text) state.textContent = text;
  state.classList.toggle("busy", text === LOADING);
}
setInterval(showState, 200);

// Saves come from the timer, from Ctrl+S and from us. If two overlap, one takes the other for a change
// from outside, and offers to revert the reader's work. So each waits for the one before.
const queued = new WeakSet();
function queueItsSaves(context) {
  if (!context || queued.has(context)) return;
  queued.add(context);
  const saveNow = context.save.bind(context);
  let latest = Promise.resolve();
  context.save = () => {
    latest = latest.then(saveNow);
    latest.catch(() => (latest = Promise.resolve())); // those that wait fail too, and later ones try anew
    return latest;
  };
}
setInterval(() => queueItsSaves(inFront()?.context), 200);

function tell(text) {
  notice = text;
  setTimeout(() => (notice = ""), 8000);
}

async function download(context) {
  await context.save();
  await app.commands.execute("docmanager:download");
}

async function freshCopy(context) {
  const published = await fetch(`../files/${encodeURIComponent(context.path)}`, { cache: "no-cache" });
  if (!published.ok || !context.path.endsWith(".ipynb")) return tell("This file is your own, so it has no fresh copy.");
  const content = await published.json();
  const taken = (await contents.get("")).content.map((entry) => entry.name);
  const named = (number) => context.path.replace(/\.ipynb$/, `_old${number > 1 ? `_${number}` : ""}.ipynb`);
  let number = 1;
  while (taken.includes(named(number))) number += 1;
  const asNotebook = { type: "notebook", format: "json" };
  await context.save();
  await contents.save(named(number), { ...asNotebook, content: context.model.toJSON() });
  await contents.save(context.path, { ...asNotebook, content });
  await context.revert();
  tell(`Yours is kept as ${named(number)}.`);
  await inFront().sessionContext.restartKernel();
}

for (const [id, action] of [["course-download", download], ["course-fresh", freshCopy]]) {
  document.getElementById(id).onclick = async () => {
    try {
      await (inFront()?.context ? action(inFront().context) : tell("Open a notebook first."));
    } catch (error) {
      tell(`That did not work: ${error.message}`);
    }
  };
}

// Saving comes every few seconds. This is for the last of them, when the tab is left.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) app.commands.execute("docmanager:save-all");
});
