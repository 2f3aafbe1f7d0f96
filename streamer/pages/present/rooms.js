// The server's other rooms, which the first room's presenter opens and closes.

import { confirmed } from "../confirm.js";
import { find } from "../notices.js";
import { attempt } from "../outcome.js";
import { nameOfLanguage } from "../spoken.js";
import { copy, newRow, offerLanguages } from "./parts.js";

export function listRooms(session) {
  const panel = find("#rooms");
  const form = panel.querySelector("form");
  const { title, language } = form.elements;
  let isOpening = false;

  // Its link holds its secret, so it is never written out: this page may be on a projector.
  const rowFor = (room) => {
    const { words } = session;
    const row = newRow("#room-row", words);
    const name = room.title || words.untitled;
    const { pathname, hash } = new URL(room.page_url);
    Object.assign(row.querySelector("a"), { href: pathname + hash, textContent: name });
    row.querySelector("p").append(` · ${nameOfLanguage(room.language, words)}`);
    row.querySelector(".copy").onclick = () => attempt(session, panel, () => copy(room.page_url, words));
    row.querySelector(".remove").onclick = async () => {
      if (!(await confirmed(words.closeQuestion(name), words.closeRoom, words))) return;
      attempt(session, panel, async () => {
        await session.request(`/rooms/${room.name}`, { method: "DELETE" });
        panel.querySelector("summary").focus();
        await refresh();
        return words.closed(name);
      });
    };
    return row;
  };

  const refresh = async () => {
    const { rooms } = await session.ask("/rooms");
    panel.querySelector("ul").replaceChildren(...rooms.filter((room) => !room.is_first).map(rowFor));
  };

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (isOpening) return;
    isOpening = true;
    await attempt(session, panel, async () => {
      const json = { title: title.value.trim(), language: language.value };
      const room = await session.ask("/rooms", { method: "POST", json });
      title.value = "";
      await refresh();
      return session.words.opened(room.title || session.words.untitled);
    });
    isOpening = false;
  };
  panel.ontoggle = () => panel.open && attempt(session, panel, refresh);
  session.on("settings", () => {
    panel.hidden = !session.settings.is_first;
    offerLanguages(language, session, language.value || session.settings.language);
    if (panel.open) refresh().catch(console.warn);
  });
}
