// The lines that every page has: its title, its connection (#status), passing notices (#notice),
// and the footer's credits (#synthesised, #credits).

import { write } from "./elements.js";

const NOTICE_MS = 15000;

let timer;

export const find = (selector) => document.querySelector(selector);

// In each of the languages given: both, until the room has said which is its own.
export function showState(state, ...languages) {
  find("#status").dataset.state = state;
  write(find("#status"), languages.map((words) => words[state]).join("\n"));
}

export function notify(message) {
  const notice = find("#notice");
  notice.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

// A failure in the user's words, as far as we have them. A page may have `reasons` of its own.
export function explain({ message, status }, words) {
  if (status === 0) return words.unreachable;
  for (const [pattern, say] of [...(words.reasons ?? []), ...words.commonReasons]) {
    const found = pattern.exec(message);
    if (found) return say(...found.slice(1));
  }
  return message.replace(/^./, (first) => first.toUpperCase());
}

export function showTitle(title, pageName) {
  find("h1").textContent = title || "Handcast";
  document.title = [title, pageName, "Handcast"].filter(Boolean).join(" · ");
}

export function showCredits(room, words) {
  find("#synthesised").textContent = room.synthesises ? words.synthesised : "";
  find("#credits").textContent = room.credits.length ? words.credits + room.credits.join(" · ") : "";
}
