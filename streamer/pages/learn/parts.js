// Small pieces that the page's parts are built of.

import { write } from "../elements.js";

// A line of progress or, with `isFault`, of what went wrong. It stays until the next.
export function tell(line, text, isFault = false) {
  line.classList.toggle("fault", isFault);
  write(line, text);
}

export function markCurrent(item, isCurrent) {
  if (isCurrent) item.setAttribute("aria-current", "true");
  else item.removeAttribute("aria-current");
}

export const sourceOf = (sign, words) => words.sources[sign.reviewed ? "reviewed" : sign.source];
