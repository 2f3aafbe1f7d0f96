// All that has been filmed: drafts, kept recordings and the bin.

import { saveAs } from "../download.js";
import { write } from "../elements.js";
import { find } from "../notices.js";
import { showOutcome } from "../outcome.js";
import { PagedList } from "../paged-list.js";
import { act, button, fileName, row, spelledOut, when } from "./parts.js";

export function listRecordings(session) {
  const { words } = session;
  const panel = find("#recordings");
  const choices = [...panel.querySelectorAll("[name=state]")];
  const chosen = () => choices.find((choice) => choice.checked).value;

  function item({ id, signs, text, time, seconds, state }) {
    const [path, name] = [`recordings/${id}`, spelledOut(signs.map(({ gloss }) => gloss))];
    const doing = (work) => () => act(session, panel, work);
    const moving = (to, news) =>
      doing(async () => {
        await session.change(path, "PATCH", { state: to });
        await list.show();
        return news;
      });
    const open = doing(async () => void session.tell("open", await session.ask(path)));
    const download = doing(async () => {
      const original = await (await session.request(`${path}/original`)).blob();
      saveAs(original, fileName(name, original));
    });
    return row(
      session,
      name,
      [text, words.seconds(seconds.toFixed(1)), when(time, words)].filter(Boolean).join(" · "),
      button(words.open, open),
      button(words.downloadOriginal, download),
      state === "deleted" ? button(words.restore, moving("draft", words.restored(name))) : button(words.remove, moving("deleted", words.nowInBin(name))),
    );
  }

  const list = new PagedList(panel, session, {
    ask: (asker, query, page) => asker.ask(`recordings?${new URLSearchParams({ state: chosen(), query, page })}`, { method: "GET" }),
    items: ({ recordings }) => recordings.map(item),
    summary: (found, query) => (found.total ? `${words.listed(found)} ${words.states[chosen()]}` : query ? words.noMatch : words.noRecordings[chosen()]),
  });

  for (const choice of choices) {
    choice.onchange = () => {
      showOutcome(panel, "");
      list.show(1);
    };
  }
  session.on("overview", (counts) => {
    for (const { value, nextSibling } of choices) write(nextSibling, `${words.shelves[value]} ${counts[value]}`);
  });
  // An empty list of drafts would look as if the day's work were gone.
  session.on("tab", () => {
    const { draft, kept } = session.overview ?? {};
    if (chosen() === "draft" && !draft && kept) choices.find(({ value }) => value === "kept").checked = true;
  });
  session.on("tab undone arrived", () => {
    showOutcome(panel, "");
    return session.tab === "recordings" && list.show();
  });
}
