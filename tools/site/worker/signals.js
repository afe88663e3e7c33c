// How running Python hears the stop button, and the ticks of a check's timer.
//
// Pyodide keeps reading item 0 of its interrupt buffer, and takes a number there for a signal. A busy
// worker gets no messages, and shared memory needs headers that a static host does not send. But
// the worker can make a blob's address, the page can revoke it, and the worker can see that it has gone.

import { flush } from "./output.js";

const SIGINT = 2;
const LOOK_EVERY = 200; // milliseconds
let token = null; // the address, while the reader's code runs
let nextLook = 0;
let ticks = null;

export const interruptBuffer = {
  get 0() {
    const now = Date.now();
    if (token && now >= nextLook) {
      nextLook = now + LOOK_EVERY;
      flush();
      if (isRevoked(token)) {
        listenForStop();
        return SIGINT;
      }
    }
    if (!ticks || now < ticks.next) return 0;
    ticks.next = now + ticks.interval;
    return ticks.signal;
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

export function sendTicks(interval, signal) {
  ticks = { interval, signal, next: Date.now() + interval };
}

export function endTicks() {
  ticks = null;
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
