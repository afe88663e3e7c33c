// Save the reader's work at every turn, and never over a version that this tab has not seen.

import { typedIn } from "./notebook_files.js";
import { tell } from "./notices.js";

const open = new Map(); // for each open file's context, its { text, time } as last read or saved
let contents;
let latest = Promise.resolve();

export function saveWithCare(app) {
  ({ contents } = app.serviceManager);
  navigator.storage?.persist?.(); // or the browser may throw it away when the disk is short
  for (const kind of ["Notebook", "Editor"]) {
    app.docRegistry.addWidgetExtension(kind, { createNew: (_, context) => void lookAfter(context) });
  }
  // JupyterLab saves every few seconds. These are for the last of them.
  for (const event of ["blur", "beforeunload"]) addEventListener(event, saveAll);
  document.addEventListener("visibilitychange", saveAll);

  const otherTabs = new BroadcastChannel("tictactoe-saved");
  otherTabs.onmessage = ({ data: path }) => catchUpWith(path);
  contents.fileChanged.connect((_, { newValue }) => {
    otherTabs.postMessage(newValue?.path);
    catchUpWith(newValue?.path);
  });
}

// Do some work on the store when this tab, and every other, has finished what it was doing there.
export function inTurn(work) {
  const done = latest.then(() => withTheLock(work));
  latest = done.catch(() => {});
  return done;
}

// A tab that was put to sleep while it had the lock must not stop the others from saving.
function withTheLock(work) {
  if (!navigator.locks) return work();
  const signal = AbortSignal.timeout(3000);
  return navigator.locks.request("tictactoe-store", { signal }, work).catch((error) => {
    if (error === signal.reason) return work();
    throw error;
  });
}

export function saveAll() {
  return Promise.all([...open.keys()].filter((each) => each.model.dirty).map((each) => each.save()));
}

export async function saveAndLeave(leave) {
  await saveAll();
  // A cell that is still printing would make JupyterLab ask whether to leave.
  for (const context of open.keys()) context.model.dirty = false;
  leave();
}

// Copy the stored file to a name that is free, and give that name.
export async function keepAsOld(path) {
  const { type, format, content } = await contents.get(path, { content: true });
  for (let number = 1; ; number += 1) {
    const name = path.replace(/(\.[^./]*)?$/, `_old${number > 1 ? `_${number}` : ""}$1`);
    if (await isStored(name)) continue;
    await contents.save(name, { type, format, content });
    return name;
  }
}

export const isStored = (path) => contents.get(path, { content: false }).then(() => true, () => false);

// Show the stored file wherever it is open in this tab.
export async function showAgain(path) {
  for (const context of contextsOf(path)) show(context, await read(context));
}

const contextsOf = (path) => [...open.keys()].filter((context) => context.path === path);
const isANotebook = (context) => context.contentsModel.format === "json";
const typedHere = (context) => typedIn(isANotebook(context) ? context.model.toJSON() : context.model.toString());
const read = (context) => contents.get(context.path, { content: true, format: isANotebook(context) ? "json" : "text" });

async function lookAfter(context) {
  await context.ready;
  if (open.has(context)) return;
  open.set(context, { text: typedHere(context), time: context.contentsModel.last_modified });
  context.disposed.connect(() => open.delete(context));
  context.lastModifiedCheckMargin = Infinity; // or JupyterLab would ask which version to drop
  const write = context.save.bind(context);
  context.save = () =>
    inTurn(() => open.has(context) && save(context, write)).catch((error) => {
      tell(`${context.path} could not be saved: ${error.message}`);
      throw error;
    });
  // Running a cell may hang the page, or take the tab's last memory.
  context.sessionContext.statusChanged.connect((_, status) => {
    if (status === "busy" && typedHere(context) !== open.get(context)?.text) context.save();
  });
}

async function save(context, write) {
  const other = await otherVersion(context);
  if (other && typedHere(context) === open.get(context).text) {
    show(context, other);
    return tell(`${context.path} was changed elsewhere, and now shows that version.`);
  }
  if (other) tell(`${context.path} was also changed elsewhere. That version is kept as ${await keepAsOld(context.path)}.`);
  const text = typedHere(context);
  await write();
  if (!context.isDisposed) open.set(context, { text, time: context.contentsModel.last_modified });
}

// Give the stored file, if another tab or a program has put a text in it that is new to this tab.
async function otherVersion(context) {
  const known = open.get(context);
  const entry = await contents.get(context.path, { content: false }).catch(() => null);
  if (!entry || entry.last_modified === known.time) return null;
  const stored = await read(context);
  const text = typedIn(stored.content);
  if (text !== known.text && text !== typedHere(context)) return stored;
  Object.assign(known, { text, time: stored.last_modified });
  return null;
}

async function catchUpWith(path) {
  for (const context of contextsOf(path)) {
    if (await inTurn(() => open.has(context) && otherVersion(context))) context.save();
  }
}

function show(context, { content, last_modified }) {
  if (isANotebook(context)) context.model.fromJSON(content);
  else context.model.fromString(typedIn(content));
  context.model.dirty = false;
  open.set(context, { text: typedHere(context), time: last_modified });
}
