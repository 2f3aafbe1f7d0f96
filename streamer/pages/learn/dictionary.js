// The room's signs: browsing, searching, and playing one.

import { element, markCurrent } from "../elements.js";
import { find } from "../notices.js";
import { PagedList } from "../paged-list.js";
import { otherNames, plainName, sourceOf } from "../sign-names.js";

const SHOWN_ALIASES = 4;

// Gives a function to call whenever the dictionary comes into view.
export function offerDictionary(session, spoken, player) {
  const { words, limits } = session;

  function item(entry) {
    const [name, label, others] = [entry.name, plainName(entry.label, words), otherNames(entry, words)];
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

  find("#query").maxLength = limits.max_query_characters;
  const list = new PagedList(find("#dictionary"), session, {
    ask: (asker, query, page) => asker.ask("dictionary", { json: { query, page } }),
    items: ({ entries }) => entries.map(item),
    summary: ({ total, page, pages }, query) => (total ? words.entries(total, page, pages) : query ? words.noEntry : words.noSigns),
  });
  return () => list.show();
}
