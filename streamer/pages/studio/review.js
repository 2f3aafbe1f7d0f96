// Going through the signs one by one, and giving each a verdict.

import { markCurrent, write } from "../elements.js";
import { find } from "../notices.js";
import { showOutcome } from "../outcome.js";
import { PagedList } from "../paged-list.js";
import { otherNames, plainName } from "../sign-names.js";
import { remembered } from "../storage.js";
import { act, tile } from "./parts.js";
import { playerIn } from "./players.js";

const STALE = 409;
const VERDICTS = { approve: "approved", flag: "flagged", clear: "none" };

function aboutEntry(entry, words) {
  const { source, pack, takes, verdict, by, note } = entry;
  const origin = source === "notation" ? words.builtIn : `${words.sources[source]} (${pack})`;
  const others = otherNames(entry, words);
  return [words.verdicts[verdict], by, note, origin, takes > 1 && words.takeCount(takes), others.length && words.alsoCalled(others)].filter(Boolean).join(" · ");
}

export function offerReview(session) {
  const { words, limits } = session;
  const [panel, filter, note, reviewer] = ["#judging", "#verdict", "#note", "#reviewer"].map(find);
  const player = playerIn("review-player", session);
  const rememberedName = remembered("reviewer", "", "studio");
  let current = null;
  let isSeen = false; // no verdict is taken before the sign is on screen
  let judged = null; // the name of the last one, to which Undo returns

  const entries = () => list.shown.entries ?? [];
  const placeOf = (name) => entries().findIndex((entry) => entry.name === name);

  function showButtons() {
    for (const id of ["approve", "flag"]) find(`#${id}`).ariaDisabled = !isSeen;
    find("#clear").ariaDisabled = !isSeen || current.verdict === "none";
  }

  async function watch(entry) {
    [current, isSeen] = [entry, false];
    for (const [at, item] of [...find("#entries ul").children].entries()) markCurrent(item.firstChild, entries()[at] === entry);
    write(find("#judged"), entry ? plainName(entry.label, words) : words.review);
    write(find("#judged-about"), entry ? aboutEntry(entry, words) : "");
    find("#verdicts").classList.toggle("idle", !entry);
    note.value = entry?.note ?? "";
    showButtons();
    if (!entry) return player.clear(words.nothingToReview);
    const isShown = await player.show({ path: "signs/video", json: { name: entry.name }, isLooped: true });
    if (current !== entry) return;
    if (session.tab !== "review") player.pause();
    isSeen = isShown;
    showButtons();
  }

  let wanted = () => 0; // which place of the next list to watch
  const list = new PagedList(find("#entries"), session, {
    ask: (asker, query, page) => asker.ask("signs", { json: { query, page, verdict: filter.value || undefined } }),
    items: (found) =>
      found.entries.map((entry) => {
        const item = tile(session, plainName(entry.label, words), words.verdicts[entry.verdict], () => {
          showOutcome(panel, "");
          watch(entry);
          player.reveal();
        });
        item.dataset.verdict = entry.verdict;
        return item;
      }),
    summary: ({ total, page, pages }, query) => (total ? words.entries(total, page, pages) : query || filter.value ? words.noMatch : words.noSignsYet),
    onShown: ({ page, pages }) => {
      const place = wanted();
      wanted = () => 0;
      if (place >= entries().length && page < pages) list.show(page + 1);
      else watch(entries()[place] ?? null);
    },
  });

  async function judge(verdict) {
    const { name, key, label } = current;
    const place = placeOf(name);
    rememberedName.value = reviewer.value.trim();
    const judgement = { name, key, verdict, by: rememberedName.value, note: note.value.trim() };
    const entry = await session.change("signs/verdict", "POST", judgement).catch(async (error) => {
      if (error.status === STALE) await stayAt(name);
      throw error;
    });
    [judged, isSeen] = [name, false];
    showButtons();
    // Under a filter it may have left the list, and then the next one has its place.
    wanted = () => (placeOf(name) < 0 ? place : placeOf(name) + 1);
    await list.show();
    return words.judged[entry.verdict](plainName(label, words));
  }

  function stayAt(name) {
    wanted = () => Math.max(placeOf(name), 0);
    return list.show();
  }

  // A double click or a held key would also judge the next sign, unseen.
  for (const [id, verdict] of Object.entries(VERDICTS)) {
    find(`#${id}`).onclick = ({ currentTarget, detail: clicks }) => {
      if (currentTarget.ariaDisabled !== "true" && clicks < 2) act(session, panel, () => judge(verdict));
    };
    find(`#${id}`).onkeydown = (event) => event.key === "Enter" && event.repeat && event.preventDefault();
  }
  find("#replace").onclick = () => current && session.tell("film", { glosses: [current.name], aliases: current.aliases, replacesAll: true });
  filter.replaceChildren(new Option(words.allSigns, ""), ...["none", "approved", "flagged"].map((each) => new Option(words.verdicts[each], each)));
  filter.onchange = () => list.show(1);
  Object.assign(reviewer, { value: rememberedName.value, maxLength: limits.gloss_characters, onchange: () => (rememberedName.value = reviewer.value.trim()) });
  note.maxLength = limits.text_characters;
  watch(null);
  player.clear("");
  session.on("tab", (name) => name === "review" && stayAt(current?.name));
  session.on("undone", () => {
    showOutcome(panel, "");
    return session.tab === "review" && stayAt(judged ?? current?.name);
  });
}
