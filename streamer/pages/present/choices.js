// The room's language, its title, and whether it shows only approved signs.

import { find, notify } from "../notices.js";
import { attempt } from "../outcome.js";
import { changeLanguage } from "../spoken.js";
import { offerLanguages } from "./parts.js";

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

  language.onchange = () => changeLanguage(session.settings, language.value, change).catch((error) => notify(session.explain(error)));
  title.onchange = () => save({ title: title.value.trim() });
  approved.onchange = () => save({ approved_only: approved.checked });
  session.on("settings", show);

  // A language may have been added in the studio, in another tab or on another device.
  const lookForLanguages = async () => {
    const { languages } = await session.ask("settings").catch(() => session.settings);
    if (languages.join() !== session.settings.languages.join()) session.settle({ ...session.settings, languages });
  };
  addEventListener("focus", lookForLanguages);
  for (const list of [language, find("#rooms select")]) list.addEventListener("focus", lookForLanguages);
}
