// A stored notebook hides the published one. So when one is opened whose cells are still just as
// they were once published, put today's in its place.

import { AS_A_NOTEBOOK, typedIn } from "./notebook_files.js";

const SEEN = "tictactoe-published-"; // in localStorage, with the digest of a text that was published
// The digests of the notebooks as they were first published, when no browser kept that record.
const FIRST_PUBLISHED = [
  "d6e92b146c6a9da9", "186505f1657ea2a1", "38a7683c2361ef1e", "99f80807ab6aa89",
  "312ede77459baebf", "8331d3a2bc5a544c", "a1c6050e60d2b04f", "35f8816669fcbb83",
  "2a7498639825cbf", "44c706cbefe3078b", "6953ba121ab6222a", "611f18495834307c",
  "ae848b821d52599f", "600484f770edf40", "fabe70c73973a092", "154a3ab223e9ee45",
];

// Give the published notebook of that name, or null. From now on its text counts as unedited.
export async function published(path) {
  const reply = await fetch(`../files/${encodeURIComponent(path)}`, { cache: "no-cache" });
  if (!reply.ok || !path.endsWith(".ipynb")) return null;
  const notebook = await reply.json();
  if (isSecureContext) localStorage.setItem(SEEN + (await digestOf(notebook)), path);
  return notebook;
}

export function passOnCorrections({ serviceManager: { contents } }) {
  if (!isSecureContext) return; // a browser makes digests only for https and localhost
  const get = contents.get.bind(contents);
  contents.get = async (path, options) => {
    const isBeingOpened = options?.type === "notebook" && options.content;
    const newest = isBeingOpened && (await published(path).catch(() => null));
    const stored = await get(path, options);
    if (!newest || !stored.content?.cells || typedIn(stored.content) === typedIn(newest)) return stored;
    const digest = await digestOf(stored.content);
    if (!FIRST_PUBLISHED.includes(digest) && !localStorage.getItem(SEEN + digest)) return stored;
    await contents.save(path, { ...AS_A_NOTEBOOK, content: newest });
    return get(path, options);
  };
}

async function digestOf(notebook) {
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(typedIn(notebook)));
  return new DataView(bytes).getBigUint64(0).toString(16);
}
