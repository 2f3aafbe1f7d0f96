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
