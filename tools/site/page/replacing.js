// An upload or a fresh copy takes a file's name. What had that name is kept under another.

import { published } from "./corrections.js";
import { AS_A_NOTEBOOK } from "./notebook_files.js";
import { tell } from "./notices.js";
import { inTurn, isStored, keepAsOld, saveAll, showAgain } from "./saving.js";

let contents;

async function replace(path, write) {
  await saveAll();
  return inTurn(async () => {
    const old = await keepAsOld(path);
    const written = await write();
    await showAgain(path);
    tell(`The earlier ${path} is kept as ${old}.`);
    return written;
  });
}

export async function freshCopy({ context, sessionContext }) {
  const content = await published(context.path);
  if (!content) return tell("This file is your own, so it has no fresh copy.");
  await replace(context.path, () => contents.save(context.path, { ...AS_A_NOTEBOOK, content }));
  await sessionContext.restartKernel();
}

export async function keepWhatUploadsReplace(app) {
  ({ contents } = app.serviceManager);
  await app.started;
  const { model } = [...app.shell.widgets("left")].find((widget) => widget.id === "filebrowser");
  const upload = model._upload.bind(model);
  model._upload = async (file, isInChunks, folder = model.path) => {
    const path = folder ? `${folder}/${file.name}` : file.name;
    const write = () => upload(file, isInChunks, folder);
    if (!(await isStored(path))) return write();
    if (path.endsWith(".ipynb") && !(await isANotebook(file))) {
      throw new Error(`${file.name} is damaged, or is not a notebook, so nothing was replaced.`);
    }
    return replace(path, write);
  };
}

const isANotebook = (file) => new Response(file).json().then((json) => Array.isArray(json?.cells), () => false);
