// One notebook's Python. This is JupyterLite's own worker, lite.js, with a few methods replaced.
// It starts Python as soon as the page sends the files, which is before any notebook asks for it.

import { loadPyodide } from "../pyodide/pyodide.mjs";
import { PyodideComlinkKernel } from "./lite.js";
import * as output from "./output.js";
import { startPython } from "./python.js";
import * as signals from "./signals.js";

const report = (state) => postMessage({ course: { state } });

const started = new Promise((resolve) => {
  addEventListener("message", ({ data }) => data.course && resolve(data.course));
}).then(async ({ archive, wasm }) => {
  const realFetch = fetch;
  self.fetch = async (address, options) =>
    String(address).endsWith("/pyodide.asm.wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : realFetch(address, options);
  const python = await startPython(loadPyodide, archive, {});
  python._api.on_fatal = () => report("crashed");
  signals.sendSignalsTo(python);
  return python;
});
started.catch((error) => {
  console.error(error);
  report("failed");
});

// If Pyodide cannot load its WebAssembly, it only warns, and then waits for ever.
const { warn } = console;
console.warn = (...words) => {
  if (words[0] === "wasm instantiation failed!") report("failed");
  warn(...words);
};

const kernel = PyodideComlinkKernel.prototype;
const { initGlobals, execute, commMsg, sendInputRequest } = kernel;

kernel.initRuntime = async function () {
  this._pyodide = await started;
  this._sendWorkerMessage = output.send;
};

kernel.initPackageManager = async () => {}; // every package is there already

kernel.initKernel = async function ({ mountDrive }) {
  this._pyodide.runPython("import pyodide_kernel");
  if (mountDrive && this._localPath) this._pyodide.FS.chdir(this._localPath);
};

kernel.initGlobals = async function (options) {
  await initGlobals.call(this, options);
  this._stdout_stream.print = this._stderr_stream.print = output.print;
  report("ready");
};

// The reader's code runs for a cell, and for a click on a widget.
for (const [name, method] of Object.entries({ execute, commMsg })) {
  kernel[name] = async function (content, request) {
    output.begin(request.header);
    signals.listenForStop();
    try {
      return await method.call(this, content, request);
    } catch (error) {
      if (error.type !== "KeyboardInterrupt") throw error;
      return { status: "error", ename: error.type, evalue: "", traceback: [] };
    } finally {
      signals.ignoreStop();
      output.flush();
    }
  };
}

// The page answers a waiting input() when the reader presses stop, so look for that at once.
kernel.sendInputRequest = function (prompt, isSecret) {
  output.flush();
  const typed = sendInputRequest.call(this, output.shortened(String(prompt)), isSecret);
  output.allowMore();
  signals.lookSoon();
  this._pyodide.checkInterrupt();
  if (typed === undefined) throw new Error("input() cannot be used in this window.");
  return typed;
};
