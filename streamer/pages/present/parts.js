// Small pieces of the page that several panels use.

import { ROOM } from "../connection.js";
import { write } from "../elements.js";
import { putWords } from "../language.js";
import { find } from "../notices.js";
import { recall, remember } from "../storage.js";

export function showOutcome(panel, text, failed = false) {
  const outcome = panel.querySelector(".outcome");
  outcome.classList.toggle("failed", failed);
  write(outcome, text);
}

// Shows the text that `work` gives, or why it failed.
export async function attempt(session, panel, work) {
  showOutcome(panel, "");
  try {
    showOutcome(panel, (await work()) ?? "");
  } catch (error) {
    showOutcome(panel, session.explain(error), true);
  }
  panel.querySelector(".outcome").scrollIntoView({ block: "nearest" });
}

let rows = 0;

// A copy of a template, whose buttons are described by its text.
export function newRow(template, words) {
  const row = find(template).content.firstElementChild.cloneNode(true);
  const id = (row.querySelector("p").id = `row-${++rows}`);
  for (const button of row.querySelectorAll("button")) button.setAttribute("aria-describedby", id);
  putWords(words, row);
  return row;
}

export function confirmed(question, yes) {
  const dialog = find("#confirm");
  find("#confirm-question").textContent = question;
  find("#confirm-yes").textContent = yes;
  find("#confirm-yes").onclick = () => dialog.close("yes");
  find("#confirm-no").onclick = () => dialog.close();
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    // The event comes a frame late, so it may be that of the question before this one.
    dialog.onclose = () => dialog.open || resolve(dialog.returnValue === "yes");
  });
}

export async function copy(text, words) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // Over plain HTTP there is only the older way.
    const fill = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", fill);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", fill);
    if (!isCopied) throw new Error(words.notCopied);
  }
  return words.copied;
}

export function offerLanguages(select, { settings, words }, chosen) {
  select.replaceChildren(...settings.languages.map((code) => new Option(words.languages[code] ?? code, code)));
  select.value = chosen;
}

// Kept in this browser, for this room unless `scope` is given.
export function remembered(name, otherwise, scope = ROOM) {
  const key = `${scope}.${name}`;
  let latest = otherwise;
  return {
    get value() {
      return recall("localStorage", key) ?? latest;
    },
    set value(wanted) {
      remember("localStorage", key, (latest = wanted));
    },
  };
}
