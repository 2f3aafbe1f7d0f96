// The room's language, its title, and whether it shows only approved signs.

import { find, notify } from "../notices.js";
import { attempt, offerLanguages, remembered } from "./parts.js";

export function offerChoices(session) {
  const [language, title, approved] = ["#language", "#title", "#approved"].map(find);
  let changing = 0;

  const show = () => {
    if (changing) return;
    const { settings } = session;
    offerLanguages(language, session, settings.language);
    if (document.activeElement !== title) title.value = settings.title;
    approved.checked = settings.approved_only;
  };
  const change = async (changes) => {
    changing++;
    try {
      await session.change(changes);
    } finally {
      changing--;
      show();
    }
  };
  const save = (changes) => attempt(session, find("#options"), () => change(changes).then(() => session.words.saved));

  // The server keeps only the present language's glossary, and a slip of the finger must not lose it.
  const glossaries = remembered("glossaries", {});
  language.onchange = async () => {
    glossaries.value = { ...glossaries.value, [session.settings.language]: session.settings.glossary };
    const code = language.value;
    try {
      await change({ language: code, glossary: glossaries.value[code] || undefined });
    } catch (error) {
      // The server may since have been started with a voice or a grammar, which takes no glossary.
      if (error.status === 400) glossaries.value = { ...glossaries.value, [code]: "" };
      notify(session.explain(error));
    }
  };
  title.onchange = () => save({ title: title.value.trim() });
  approved.onchange = () => save({ approved_only: approved.checked });
  session.on("settings", show);
}
