// The room's transcripts, to download and to delete.

import { confirmed } from "../confirm.js";
import { download } from "../download.js";
import { write } from "../elements.js";
import { find } from "../notices.js";
import { attempt } from "../outcome.js";
import { newRow } from "./parts.js";

const SETTLE_MS = 300; // a new connection brings many sentences at once

export function listLessons(session) {
  const panel = find("#lessons");
  const list = panel.querySelector("ul");

  const rowFor = ({ lesson, started, title }) => {
    const { words } = session;
    const row = newRow("#lesson-row", words);
    const path = `transcripts/${encodeURIComponent(lesson)}`;
    const when = started && new Date(started).toLocaleString(words.lang, { dateStyle: "medium", timeStyle: "short" });
    const name = (row.querySelector("p").textContent = [when ?? lesson, title].filter(Boolean).join(" · "));
    for (const button of row.querySelectorAll("[data-format]")) {
      const { format } = button.dataset;
      button.onclick = () => attempt(session, panel, () => download(session, `${path}.${format}`, `${lesson}.${format}`));
    }
    row.querySelector(".remove").onclick = async () => {
      if (!(await confirmed(words.deleteLesson(name), words.remove, words))) return;
      attempt(session, panel, async () => {
        await session.request(path, { method: "DELETE" });
        panel.querySelector("summary").focus();
        await refresh();
        return words.deleted;
      });
    };
    return row;
  };

  let listed = null;
  const refresh = async () => {
    const { lessons } = await session.ask("transcripts");
    const { words, settings } = session;
    const help = lessons.length ? words.lessonsHelp : words.noLessons;
    write(panel.querySelector(".help"), settings.keeps_transcript ? help : words.noTranscript);
    if (listed !== (listed = JSON.stringify([words.lang, lessons]))) list.replaceChildren(...lessons.map(rowFor));
  };

  panel.ontoggle = () => panel.open && attempt(session, panel, refresh);
  // Any sentence may be the first of a new lesson.
  let timer;
  session.on("settings sentence", () => {
    clearTimeout(timer);
    if (panel.open) timer = setTimeout(() => refresh().catch(console.warn), SETTLE_MS);
  });
}
