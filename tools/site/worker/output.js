// All that Python sends to the page, held to an amount and a pace that the page can bear.

const MOST = { lines: 6_000, characters: 300_000, outputs: 300, displayed: 30_000_000 }; // for a cell
const LEFT_OUT = "\n[There is too much to show, so the rest of this cell's output was left out.]\n";
const PRINT_EVERY = 100; // milliseconds
const FRAME = 50; // milliseconds
const BURST = 1_000; // messages that may come at once, as a big widget needs
const PACE = 20; // milliseconds for each message after those

let parentHeader; // of the request that is running
let room; // what is left of MOST
let waiting = null; // printed text that has not been sent
let latestStream;
let lastPrinted = 0;
let lastCleared = 0;
let caughtUpAt = 0; // when the messages so far would all have been sent, at PACE

export function begin(header) {
  parentHeader = header;
  allowMore();
}

export function allowMore() {
  room = { ...MOST };
}

export function print(name, text) {
  if (!room) return;
  if (name !== latestStream) {
    flush();
    latestStream = name;
    room.outputs -= 1;
  }
  const shown = thatFits(text);
  if (!waiting) setTimeout(flush, PRINT_EVERY); // for a task that prints after its cell has ended
  waiting ??= { name, text: "" };
  waiting.text += shown;
  if (shown.length < text.length || room.outputs < 0) return leaveOutTheRest();
  if (Date.now() - lastPrinted >= PRINT_EVERY) flush();
}

export function flush() {
  if (!waiting) return;
  const bundle = waiting;
  waiting = null;
  lastPrinted = Date.now();
  if (bundle.text) post({ type: "stream", bundle, parentHeader });
}

export function send(message) {
  flush();
  if (message.type === "clear_output") waitForTheNextFrame();
  if (message.type === "display_data") {
    if (!room) return;
    room.outputs -= 1;
    room.displayed -= Object.values(message.bundle.data).join("").length;
    if (room.outputs < 0 || room.displayed < 0) return leaveOutTheRest();
  }
  const { data, evalue, traceback } = message.bundle ?? {};
  if (data?.["text/plain"]) data["text/plain"] = shortened(data["text/plain"]);
  if (traceback) Object.assign(message.bundle, { evalue: shortened(evalue), traceback: traceback.map(shortened) });
  post(message);
}

// Give the start of one text that is too long to show: a value, an error or a prompt.
export function shortened(text) {
  return text.length > MOST.characters ? text.slice(0, MOST.characters) + LEFT_OUT : text;
}

// A loop that clears and prints is never cut short. It is slowed, the more so the more it prints.
function waitForTheNextFrame() {
  const printed = MOST.characters - (room?.characters ?? 0);
  waitUntil(lastCleared + FRAME + Math.min(printed / 50, 1000));
  lastCleared = Date.now();
  allowMore();
}

function thatFits(text) {
  const lines = text.slice(0, room.characters).split("\n", room.lines + 1);
  const shown = lines.join("\n");
  room.lines -= lines.length - 1;
  room.characters -= shown.length;
  return shown;
}

function leaveOutTheRest() {
  flush();
  room = null;
  post({ type: "stream", bundle: { name: "stderr", text: LEFT_OUT }, parentHeader });
}

function post(message) {
  caughtUpAt = Math.max(caughtUpAt, Date.now()) + PACE;
  waitUntil(caughtUpAt - BURST * PACE);
  postMessage({ _kernelMessage: message });
}

function waitUntil(time) {
  while (Date.now() < time); // a busy worker has no other way to wait
}
