// Making and changing elements. Text only ever becomes text nodes.

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

// A live region is read out again whenever it is written, even with the same words.
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export function markCurrent(item, isCurrent) {
  if (isCurrent) item.setAttribute("aria-current", "true");
  else item.removeAttribute("aria-current");
}

// Filling a list again takes the focus from it. It goes back to the same place, or else to `fallback`.
export function refill(list, items, fallback) {
  const controls = () => [...list.querySelectorAll("button, input")];
  const place = controls().indexOf(document.activeElement);
  list.replaceChildren(...items);
  if (place >= 0) (controls()[place] ?? controls().at(-1) ?? fallback)?.focus({ preventScroll: true });
}
