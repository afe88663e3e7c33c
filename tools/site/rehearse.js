// Start the site's own Python in Deno, and run rehearsal.py in it. So any Python can build the site.

import { pathToFileURL } from "node:url";
import { startPython } from "./worker/python.js";

const [site, output] = Deno.args;
const { loadPyodide } = await import(pathToFileURL(`${site}/pyodide/pyodide.mjs`));
const archive = new Blob([await Deno.readFile(`${site}/pyodide/files.bin`)]);
try {
  const python = await startPython(loadPyodide, archive, { indexURL: `${site}/pyodide/` });
  python.runPython(await Deno.readTextFile(new URL("rehearsal.py", import.meta.url)));
  await Deno.writeFile(output, python.FS.readFile("/compiled.zip"));
} catch (error) {
  console.error(error.message);
  Deno.exit(1);
}
