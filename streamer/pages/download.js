// Giving the user a file.

import { element } from "./elements.js";

const SAVING_MS = 60000; // a browser may read the file only after asking where to put it

export function saveAs(blob, name) {
  const href = URL.createObjectURL(blob);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

// A plain link could not carry the secret.
export async function download(session, path, name) {
  saveAs(await (await session.request(path)).blob(), name);
}
