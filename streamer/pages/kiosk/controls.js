// The controls that both sides of a kiosk have.

import { element } from "../elements.js";
import { find, notify } from "../notices.js";
import { onTextEntered } from "../textbox.js";

export function fillWithButtons(box, labels, onTap) {
  if (labels.join("\n") === [...box.children].map((button) => button.textContent).join("\n")) return;
  const button = (label, number) => element("button", { type: "button", onclick: () => onTap(label, number) }, label);
  box.replaceChildren(...labels.map(button));
}

// `send` is for a text within the limit, and is not called again until it has answered.
export function onLineEntered(form, limit, words, send) {
  let isSending = false;
  onTextEntered(form, async (text) => {
    if (isSending) return false;
    if ([...text].length > limit) return notify(words.tooLong(limit));
    isSending = true;
    return send(text).finally(() => (isSending = false));
  });
}

// Each visit gets a new box, since an emptied one gives its text back to "undo".
export function textBox(selector, limit, { words, visit }, send) {
  const renew = () => {
    const form = find(selector).cloneNode(true);
    form.reset();
    find(selector).replaceWith(form);
    onLineEntered(form, limit, words, send);
  };
  visit.addEventListener("ended", ({ detail }) => detail.keepsDrafts || renew());
  renew();
}
