// Make JupyterLab's stop button reach the running code. worker/signals.js has the other half.

import { pythonOf } from "./pythons.js";

const stoppedAt = new WeakMap(); // for each kernel that was told to stop, and is still busy
const connected = new WeakSet();

export const timeSinceStop = (kernel) => Date.now() - (stoppedAt.get(kernel) ?? Date.now());

export function connectTheStopButton(app) {
  app.shell.currentChanged.connect((_, { newValue: panel }) => {
    const connectItsKernel = () => connect(panel?.sessionContext?.session?.kernel, panel);
    connectItsKernel();
    panel?.sessionContext?.kernelChanged.connect(connectItsKernel);
  });
}

function connect(kernel, panel) {
  if (!kernel || connected.has(kernel)) return;
  connected.add(kernel);
  let question; // the header of the latest input()
  kernel.anyMessage.connect((_, { msg }) => {
    if (msg.header.msg_type === "input_request") question = msg.header;
  });
  kernel.statusChanged.connect(() => {
    if (kernel.status !== "busy") stoppedAt.delete(kernel);
  });

  const cancelWaitingCells = kernel.interrupt.bind(kernel);
  kernel.interrupt = async () => {
    if (kernel.status === "busy" && !stoppedAt.has(kernel)) stoppedAt.set(kernel, Date.now());
    URL.revokeObjectURL(pythonOf(kernel)?.token);
    // Python hears nothing while it waits in input(), so answer that, even if its box has gone.
    const box = panel.node.querySelector(".jp-Stdin-input");
    box?.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
    if (kernel.hasPendingInput) kernel.sendInputReply({ status: "ok", value: "" }, question);
    await cancelWaitingCells();
  };
}
