// A question that must be answered before something is done. Its looks are in dialog.css.

import { element } from "./elements.js";

const asked = element("p", { id: "confirm-question" });
const no = element("button", { id: "confirm-no", type: "button", onclick: () => dialog.close() });
const yes = element("button", { id: "confirm-yes", type: "button", className: "main", onclick: () => dialog.close("yes") });
const dialog = element("dialog", { id: "confirm", role: "alertdialog" }, asked, element("div", {}, no, yes));
dialog.setAttribute("aria-labelledby", asked.id);
document.body.append(dialog);

export function confirmed(question, action, words) {
  [asked.textContent, yes.textContent, no.textContent] = [question, action, words.cancel];
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    // The event comes a frame late, so it may be that of the question before this one.
    dialog.onclose = () => dialog.open || resolve(dialog.returnValue === "yes");
  });
}
