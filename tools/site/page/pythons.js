// The workers that run Python, one for each notebook. A spare is started ahead of need, so the
// first notebook's Python loads while JupyterLab does, and later ones and restarts need not wait.

import { filesCanBeUsed } from "./service_worker.js";

const SPARE_AFTER = 2000; // milliseconds, which leave the computer to the notebook that has just opened
const RealWorker = Worker;
const pythons = new Map(); // by their kernels' ids
let downloads, hasFiles, spare;

// Give a kernel's { state, hasFiles, token }. The state is loading, ready, failed or crashed.
export const pythonOf = (kernel) => pythons.get(kernel?.id);

export function startPythonEarly() {
  // A host's special headers would make JupyterLite choose another kind of worker.
  Object.defineProperty(window, "crossOriginIsolated", { value: false });
  downloads = Promise.all(["files.bin", "pyodide.asm.wasm"].map(download));
  hasFiles = filesCanBeUsed();
  spare = newPython();
  window.Worker = function (address, options) {
    return String(address).includes("/comlink.worker.") ? takeTheSpare() : new RealWorker(address, options);
  };
}

// The page keeps the two big files for all its workers, since a private window's cache would not.
async function download(name) {
  const reply = await fetch(new URL(`../pyodide/${name}`, import.meta.url), { cache: "no-cache", priority: "low" });
  if (!reply.ok) throw new Error(`${name}: ${reply.status}`);
  return reply.blob();
}

// The worker itself waits for the service worker, as it must start under that to have files.
function newPython() {
  const python = { state: "loading", port: new EventTarget() };
  const fail = () => (python.state = "failed");
  python.worker = hasFiles.then((answer) => {
    python.hasFiles = answer;
    const worker = new RealWorker(new URL("../worker/worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => python.state === "loading" && fail();
    worker.onmessage = ({ data }) => {
      if (!data.course) return python.port.dispatchEvent(new MessageEvent("message", { data }));
      Object.assign(python, data.course);
      if (data.course.state === "ready") setTimeout(() => (spare ??= newPython()), SPARE_AFTER);
    };
    downloads.then(([archive, wasm]) => worker.postMessage({ course: { archive, wasm } }), fail);
    return worker;
  });
  return python;
}

// Give JupyterLite something that serves as its worker.
function takeTheSpare() {
  if (spare?.state === "failed") spare.worker.then((worker) => worker.terminate());
  const python = spare?.state === "loading" ? spare : newPython();
  spare = null;
  return Object.assign(python.port, {
    terminate: () => python.worker.then((worker) => worker.terminate()),
    async postMessage(message) {
      const options = message.path?.[0] === "initialize" && message.argumentList[0].value;
      if (options) pythons.set(options.kernelId, python);
      const worker = await python.worker;
      if (options) options.mountDrive = python.hasFiles; // JupyterLite may have decided too early
      worker.postMessage(message);
    },
  });
}
