// Python reaches files and input() through JupyterLite's service worker, which some windows refuse.

const PATIENCE = 20_000; // milliseconds

export async function filesCanBeUsed() {
  const { serviceWorker } = navigator;
  if (!serviceWorker || serviceWorker.controller) return Boolean(serviceWorker);
  // After a forced reload, only a service worker with a new address will take charge of this page.
  const address = new URL(`../service-worker.js?enableCache=false&at=${Date.now()}`, import.meta.url);
  return new Promise((answer) => {
    serviceWorker.addEventListener("controllerchange", () => answer(true));
    serviceWorker.register(address).then((registration) => registration || answer(false), () => answer(false));
    setTimeout(() => answer(false), PATIENCE);
  });
}
