// The spoken takes, by word, and what rooms make of them.

import { Asker } from "../asking.js";
import { element, refill, write } from "../elements.js";
import { find } from "../notices.js";
import { tell } from "../outcome.js";
import { act, button, row } from "./parts.js";

export const WANTED_TAKES = 3;

// Gives `load()`, and `countOf(text)` for the takes in use.
export function listTakes(session, waveform, onLoad) {
  const { words } = session;
  const panel = find("#takes");
  const asker = new Asker(panel.querySelector(".news"), session);
  let takes = [];

  const countOf = (text) => takes.filter((take) => take.text === text && !take.is_deleted).length;

  function controls({ id, seconds, is_deleted: isDeleted }, number) {
    const play = async () => {
      await waveform.play(await (await session.request(`speech/${id}/audio`)).blob());
      find("#waveform").scrollIntoView({ block: "nearest" });
      return words[waveform.advice];
    };
    const toggle = async () => {
      await session.change(`speech/${id}`, "PATCH", { is_deleted: !isDeleted });
      await load();
    };
    const name = words.takeName(number, seconds.toFixed(1));
    return element(
      "div",
      { className: isDeleted ? "take deleted" : "take", role: "group", ariaLabel: name },
      button(`▶ ${name}`, () => act(session, panel, play)),
      button(isDeleted ? words.restore : words.remove, () => act(session, panel, toggle)),
    );
  }

  function show() {
    const isListed = (take) => find("#show-deleted").checked || !take.is_deleted;
    const inOrder = takes.toSorted((one, other) => one.time.localeCompare(other.time));
    const texts = [...new Set(inOrder.filter(isListed).map(({ text }) => text).reverse())];
    const rowFor = (text) => {
      const own = inOrder.filter((take) => take.text === text).map((take, at) => isListed(take) && controls(take, at + 1));
      return row(session, text, words.takeCount(countOf(text)), ...own);
    };
    refill(panel.querySelector("ul"), texts.map(rowFor), find("#show-deleted"));
    tell(panel.querySelector(".news"), texts.length ? "" : words.noTakes);
  }

  async function load() {
    const found = await asker.ask("speech", { method: "GET" });
    if (!found) return;
    takes = found.takes;
    const reason = found.reason && session.explain({ message: found.reason });
    write(find("#use"), [words.uses[found.use], reason, found.needs_download && words.needsModel].filter(Boolean).join(" "));
    show();
    onLoad();
  }

  find("#show-deleted").onchange = show;
  return { load, countOf };
}
