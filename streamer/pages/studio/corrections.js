// The corrections that are in force.

import { download } from "../download.js";
import { find } from "../notices.js";
import { showOutcome } from "../outcome.js";
import { PagedList } from "../paged-list.js";
import { act, button, row, spelledOut } from "./parts.js";

// Gives the list. `onEdit` gets a correction's text.
export function listCorrections(session, { onEdit, onDelete }) {
  const { words, language } = session;
  const panel = find("#corrections");

  function item({ id, text, glosses }) {
    const remove = async () => {
      await session.change(`corrections/${id}`, "DELETE");
      await Promise.all([list.show(), onDelete()]);
      return words.correctionDeleted;
    };
    return row(session, text, spelledOut(glosses), button(words.edit, () => onEdit(text)), button(words.remove, () => act(session, panel, remove)));
  }

  const list = new PagedList(panel, session, {
    ask: (asker, query, page) => asker.ask(`corrections?${new URLSearchParams({ query, page })}`, { method: "GET" }),
    items: ({ corrections }) => corrections.map(item),
    summary: (found, query) => (found.total ? words.listed(found) : query ? words.noMatch : words.noCorrections),
    onShown: () => showOutcome(panel, ""),
  });
  find("#download-corrections").onclick = () => act(session, panel, () => download(session, "phrasebook.tsv", `phrasebook-${language}.tsv`));
  return list;
}
