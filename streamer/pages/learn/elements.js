// Small pieces that the page's parts are built of.

// Strings among the `children` become text nodes.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// A line of progress or, with `isFault`, of what went wrong. It stays until the next.
export function tell(line, text, isFault = false) {
  line.classList.toggle("fault", isFault);
  if (line.textContent !== text) line.textContent = text;
}

export function markCurrent(item, isCurrent) {
  if (isCurrent) item.setAttribute("aria-current", "true");
  else item.removeAttribute("aria-current");
}

export const sourceOf = (sign, words) => words.sources[sign.reviewed ? "reviewed" : sign.source];
