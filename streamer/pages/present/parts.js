// Small pieces of the page that several panels use.

import { ROOM } from "../connection.js";
import { putWords } from "../language.js";
import { find } from "../notices.js";
import { nameOfLanguage } from "../spoken.js";

let rows = 0;

// A copy of a template, whose buttons are described by its text.
export function newRow(template, words) {
  const row = find(template).content.firstElementChild.cloneNode(true);
  const id = (row.querySelector("p").id = `row-${++rows}`);
  for (const button of row.querySelectorAll("button")) button.setAttribute("aria-describedby", id);
  putWords(words, row);
  return row;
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
  select.replaceChildren(...settings.languages.map((code) => new Option(nameOfLanguage(code, words), code)));
  select.value = chosen;
}

// No link, as a browser shows where one leads, and this page may be on a projector.
// `sign` is one to record first.
export function openStudio({ secret }, sign) {
  open(`${ROOM}/studio${location.search}#${new URLSearchParams({ secret, ...(sign && { sign }) })}`, "_blank", "noopener");
}
