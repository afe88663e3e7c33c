// How running Python hears the stop button, the ticks of a check's timer, and that it is too deep.
//
// Pyodide keeps reading item 0 of its interrupt buffer, and takes a number there for a signal. A busy
// worker gets no messages, and shared memory needs headers that a static host does not send. But
// the worker can make a blob's address, the page can revoke it, and the worker can see that it has gone.

import { flush } from "./output.js";

const [SIGINT, SIGUSR1] = [2, 10];
const LOOK_EVERY = 200; // milliseconds
const SLOW = 10; // milliseconds from one read to the next
// A call that passes through C, as each call of a function with @cache does, uses the browser's own
// stack, and Python dies if that runs out: in WebKit after 230 such calls. This is about 200 of them.
const MOST_STACK = 90_000; // bytes
let runtime; // Emscripten's
let token = null; // the address, while the reader's code runs
let nextLook = 0;
let lastRead = 0;
let ticks = null;
let readsTooDeep = 0;

export function sendSignalsTo(python) {
  runtime = python._module;
  python.setInterruptBuffer(interruptBuffer);
  python.registerJsModule("site_ticks", {
    send_every: (interval, signal) => void (ticks = { interval, signal, next: Date.now() + interval }),
    stop: () => void (ticks = null),
  });
}

const interruptBuffer = {
  get 0() {
    const now = Date.now();
    const stack = runtime._emscripten_stack_get_base() - runtime.stackSave();
    readAgainAfter(stack > MOST_STACK / 3 || now - lastRead > SLOW ? 5 : 120);
    lastRead = now;
    if (token && now >= nextLook) {
      nextLook = now + LOOK_EVERY;
      flush();
      if (isRevoked(token)) {
        listenForStop();
        return SIGINT;
      }
    }
    if (ticks && now >= ticks.next) {
      ticks.next = now + ticks.interval;
      return ticks.signal;
    }
    // Python also reads on its way into a signal's handler, which must not be called within itself.
    readsTooDeep = stack > MOST_STACK ? readsTooDeep + 1 : 0;
    return readsTooDeep % 8 === 1 ? SIGUSR1 : 0;
  },
  set 0(ignored) {},
};

export function listenForStop() {
  token = URL.createObjectURL(new Blob(["go on"]));
  nextLook = Date.now() + LOOK_EVERY;
  postMessage({ course: { token } });
}

export function ignoreStop() {
  URL.revokeObjectURL(token);
  token = null;
}

export function lookSoon() {
  nextLook = 0;
}

// Each read costs time, so they are few, except when steps are slow or the stack is filling.
function readAgainAfter(steps) {
  runtime.HEAP32[runtime.__Py_emscripten_signal_clock >> 2] = steps;
}

function isRevoked(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
