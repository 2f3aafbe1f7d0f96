// The room's signs: browsing, searching, and playing one.

import { element } from "../elements.js";
import { find } from "../notices.js";
import { Asker } from "./asking.js";
import { markCurrent, sourceOf, tell } from "./parts.js";

const TYPING_MS = 250;
const SHOWN_ALIASES = 4;
const FORM = /_[A-Z]$| \(to me\)$/; // how a name tells one word's signs apart

// Gives a function to call whenever the dictionary comes into view.
export function offerDictionary(words, limits, spoken, player) {
  const [query, news] = [find("#query"), find("#dictionary-news")];
  const asker = new Asker(news, words);
  let shown = { page: 1, pages: 1 };
  let timer;

  const plain = (name) => name.replace(FORM, (form) => words.forms[form] ?? words.otherForm(form.at(-1)));

  function item(entry) {
    const [name, label] = [entry.name, plain(entry.label)];
    const others = entry.aliases.map(plain).filter((alias) => alias.toLowerCase() !== label.toLowerCase());
    const listed = others.slice(0, SHOWN_ALIASES).join(" · ") + (others.length > SHOWN_ALIASES ? " …" : "");
    const button = element(
      "button",
      { type: "button" },
      element("b", { lang: spoken }, label),
      listed && element("small", { lang: spoken }, listed),
      element("small", {}, sourceOf(entry, words)),
    );
    button.addEventListener("click", () => {
      const onSign = (position) => markCurrent(button, position >= 0);
      player.show({ path: "dictionary/video", json: { name }, caption: [label, ...others].join(" · "), signs: [{ ...entry, label }], onSign });
      player.reveal();
    });
    return element("li", {}, button);
  }

  async function search(page = 1) {
    clearTimeout(timer);
    const found = await asker.ask("dictionary", { json: { query: query.value, page } });
    if (!found) return;
    shown = found;
    find("#entries").replaceChildren(...found.entries.map(item));
    find("#pager").hidden = found.pages === 1;
    // Not `disabled`, which would take the focus away at the last page.
    find("#page-before").ariaDisabled = found.page === 1;
    find("#page-after").ariaDisabled = found.page === found.pages;
    const none = query.value.trim() ? words.noEntry : words.noSigns;
    tell(news, found.total ? words.entries(found.total, found.page, found.pages) : none);
  }

  function searchSoon({ isComposing }) {
    clearTimeout(timer);
    if (!isComposing) timer = setTimeout(search, TYPING_MS);
  }

  query.maxLength = limits.max_query_characters;
  query.addEventListener("input", searchSoon);
  query.addEventListener("compositionend", searchSoon);
  find("#search-form").addEventListener("submit", (event) => {
    event.preventDefault();
    search();
  });
  find("#page-before").addEventListener("click", () => shown.page > 1 && search(shown.page - 1));
  find("#page-after").addEventListener("click", () => shown.page < shown.pages && search(shown.page + 1));
  return () => search(shown.page);
}
