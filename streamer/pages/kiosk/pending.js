// What was heard and waits for staff to accept, correct or discard it.

import { write } from "../elements.js";
import { putWords } from "../language.js";
import { find } from "../notices.js";
import { onLineEntered } from "./controls.js";

const items = new Map(); // kept from one update to the next, with any half-made correction

export function showPending({ pending, waiting }, parts) {
  const { words } = parts;
  const list = find("#pending");
  const hadFocus = list.contains(document.activeElement);
  const wanted = new Map(pending.map((heard) => [`${heard.sentence} ${heard.text}`, heard]));
  for (const [key, item] of items) {
    if (wanted.has(key)) continue;
    item.remove();
    items.delete(key);
  }
  for (const [key, heard] of wanted) {
    if (!items.has(key)) items.set(key, list.appendChild(build(heard, parts)));
  }
  const count = pending.length ? words.toConfirm(pending.length) + (waiting ? words.heldUp(waiting) : "") : "";
  write(find("#to-confirm"), count);
  // Not onto the next sentence's button, where a key pressed twice would confirm it unread.
  if (hadFocus && !list.contains(document.activeElement)) {
    (pending.length ? find("#news") : find("#talk-buttons:not([hidden]) #hold") ?? find("main")).focus();
  }
}

function build({ sentence, text }, { room, words, act }) {
  const item = find("#pending-item").content.firstElementChild.cloneNode(true);
  putWords(words, item);
  item.querySelector("input").value = text;
  onLineEntered(item.querySelector("form"), room.max_text_characters, words, (entered) =>
    entered === text ? act("staff", "accept", { sentence }) : act("staff", "correct", { sentence, text: entered }),
  );
  // The second click of a double one would land on the next sentence, which has moved up.
  item.querySelector(".main").addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  item.querySelector("[type=button]").addEventListener("click", ({ detail }) => {
    if (detail <= 1) act("staff", "discard", { sentence });
  });
  return item;
}
