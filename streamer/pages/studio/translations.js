// Correcting how a sentence is signed.

import { confirmed } from "../confirm.js";
import { write } from "../elements.js";
import { find } from "../notices.js";
import { showOutcome } from "../outcome.js";
import { onTextEntered } from "../textbox.js";
import { listCorrections } from "./corrections.js";
import { GlossEditor } from "./gloss-editor.js";
import { act, signsAmong, spelledOut, tile } from "./parts.js";
import { playerIn } from "./players.js";
import { translatorFor } from "./translating.js";

const LOST_NEGATION = 422;

export function offerTranslations(session) {
  const { words } = session;
  const panel = find("#correcting");
  const player = playerIn("translation-player", session);
  const translate = translatorFor(session, find("#asking .news"));
  const editor = new GlossEditor(panel.querySelector(".gloss-editor"), session, { hasPauses: true, onChange: forgetResults });
  const corrections = listCorrections(session, { onEdit: pick, onDelete: refresh });
  let text = null;
  let awaited = 0;

  function forgetResults() {
    showOutcome(panel, "");
    player.clear();
    find("#translation-player").hidden = true;
  }

  function use(glosses) {
    editor.value = glosses;
    forgetResults();
  }

  async function open(sentence) {
    // The glosses on show are about to be replaced, so they must not be saved or filmed meanwhile.
    panel.inert = ++awaited > 0;
    const found = await translate(sentence);
    panel.inert = --awaited > 0;
    if (!found) return false;
    const { translations, correction } = found;
    text = sentence;
    use(correction?.glosses ?? translations[0]?.glosses ?? []);
    write(find("#corrected"), text);
    write(find("#in-force"), correction ? words.isCorrected : words.isMachines);
    find("#alternatives ul").replaceChildren(...translations.map(({ glosses }) => tile(session, spelledOut(glosses), "", () => use(glosses))));
    find("#alternatives").hidden = translations.length < 2;
    panel.hidden = false;
    return true;
  }

  async function pick(sentence) {
    find("#source").value = sentence;
    find("#recent").open = false;
    if (await open(sentence)) find("#corrected").focus();
  }

  function refresh() {
    return text && open(text);
  }

  function wanted() {
    const glosses = editor.value;
    if (!signsAmong(glosses).length) throw new Error(words.noGlosses);
    return glosses;
  }

  async function save() {
    const correction = { text, glosses: wanted() };
    try {
      await session.change("corrections", "POST", correction);
    } catch (error) {
      if (error.status !== LOST_NEGATION) throw error;
      if (!(await confirmed(words.lostNegation, words.saveAnyway, words))) return words.notSaved;
      await session.change("corrections", "POST", { ...correction, confirmed: true });
    }
    write(find("#in-force"), words.isCorrected);
    await corrections.show(1);
    return words.correctionSaved;
  }

  function preview() {
    const glosses = wanted();
    find("#translation-player").hidden = false;
    player.reveal();
    player.show({ path: "preview", json: { text, glosses }, caption: text, signs: signsAmong(glosses).map((label) => ({ label })) });
  }

  async function listRecent() {
    const { sentences } = await session.ask("sentences").catch(() => ({ sentences: [] }));
    find("#recent ul").replaceChildren(...sentences.map((sentence) => tile(session, sentence, "", () => pick(sentence))));
    find("#recent").hidden = !sentences.length;
  }

  onTextEntered(find("#asking form"), (sentence) => void open(sentence));
  find("#save-correction").onclick = () => act(session, panel, save);
  find("#preview-correction").onclick = () => act(session, panel, preview);
  find("#film-correction").onclick = () => act(session, panel, () => void session.tell("film", { text, glosses: signsAmong(wanted()) }));
  session.on("tab", (name) => name === "translations" && Promise.all([listRecent(), corrections.show()]));
  session.on("undone", () => session.tab === "translations" && Promise.all([refresh(), corrections.show()]));
}
