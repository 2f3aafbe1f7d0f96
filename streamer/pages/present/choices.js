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
  language.onchange = () => {
    glossaries.value = { ...glossaries.value, [session.settings.language]: session.settings.glossary };
    const changes = { language: language.value, glossary: glossaries.value[language.value] || undefined };
    change(changes)
      .catch((error) => (changes.glossary && error.status === 400 ? change({ language: changes.language }) : Promise.reject(error)))
      .catch((error) => notify(session.explain(error)));
  };
  title.onchange = () => save({ title: title.value.trim() });
  approved.onchange = () => save({ approved_only: approved.checked });
  session.on("settings", show);
}
