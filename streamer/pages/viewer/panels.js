// The panels under the tools, one at a time. None covers the signer or the captions.

import { find } from "../notices.js";

// Gives a function that closes a button's panel.
export function offerPanels() {
  const buttons = [...document.querySelectorAll("#tools [aria-controls]")];
  const panelOf = (button) => find(`#${button.getAttribute("aria-controls")}`);
  const show = (button, isOpen) => {
    button.setAttribute("aria-expanded", isOpen);
    panelOf(button).hidden = !isOpen;
  };
  for (const button of buttons) {
    const panel = panelOf(button);
    panel.tabIndex = -1; // focus on a list or a text box would bring up a phone's picker or keyboard
    button.addEventListener("click", () => {
      const opens = panel.hidden;
      for (const each of buttons) show(each, opens && each === button);
      if (opens) panel.focus();
    });
    find("#controls").addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || event.isComposing || panel.hidden) return;
      event.stopPropagation();
      show(button, false);
      button.focus();
    });
  }
  return (button) => show(button, false);
}
