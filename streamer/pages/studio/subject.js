// What is to be filmed: one sign with its other names, or a sentence's glosses with its text.

import { write } from "../elements.js";
import { find } from "../notices.js";
import { isComposing, onTextEntered } from "../textbox.js";
import { GlossEditor } from "./gloss-editor.js";
import { namesIn, signsAmong } from "./parts.js";
import { translatorFor } from "./translating.js";

export class Subject {
  onChange = null;
  #words;
  #editor;
  #given = { glosses: [] };

  constructor(session) {
    this.#words = session.words;
    const changed = () => this.#show();
    this.#editor = new GlossEditor(find("#sentence-part .gloss-editor"), session, { onChange: changed });
    for (const each of document.querySelectorAll("#subject [type=radio], #name")) each.oninput = changed;
    find("#sign-form").onkeydown = (event) => {
      if (event.key !== "Enter" || isComposing(event)) return;
      event.preventDefault(); // or the same key would press the button too
      find("#shoot").focus();
    };
    const translate = translatorFor(session, find("#sentence-part .news"));
    const fill = async (text) => {
      const found = await translate(text);
      if (found) this.value = { text, glosses: signsAmong(found.translations[0]?.glosses ?? []), isSentence: true };
    };
    onTextEntered(find("#sentence-part form"), (text) => void fill(text));
  }

  // `glosses`, and perhaps `text`, `aliases`, a gloss's plain `meaning`, and the recording that it
  // `replaces`, or that it `replacesAll` other takes of its sign.
  get value() {
    const isSentence = find("[name=kind][value=sentence]").checked;
    const subject = isSentence
      ? { glosses: signsAmong(this.#editor.value), text: find("#sentence").value.trim() }
      : { glosses: [find("#name").value.trim()].filter(Boolean), aliases: namesIn(find("#aliases").value) };
    // Under another name it is another sign, and must not send the earlier one to the bin.
    const isAsGiven = subject.glosses.join("\n") === this.#given.glosses.join("\n");
    const { replaces, replacesAll, meaning } = isAsGiven ? this.#given : {};
    return { ...subject, isSentence, replaces, replacesAll, meaning };
  }

  set value(subject) {
    const { glosses, text = "", aliases = [], isSentence = glosses.length > 1 || Boolean(text) } = (this.#given = subject);
    find(`[name=kind][value=${isSentence ? "sentence" : "sign"}]`).checked = true;
    find("#name").value = isSentence ? "" : (glosses[0] ?? "");
    find("#aliases").value = aliases.join(", ");
    find("#sentence").value = text;
    this.#editor.value = isSentence ? glosses : [];
    this.#show();
  }

  focus() {
    find(this.value.isSentence ? "#sentence-part ol input" : "#name").focus();
  }

  #show() {
    const { isSentence, replaces, replacesAll } = this.value;
    find("#sign-form").hidden = isSentence;
    find("#sentence-part").hidden = !isSentence;
    write(find("#replacing"), replacesAll ? this.#words.replacingAll : replaces ? this.#words.replacing : "");
    this.onChange?.();
  }
}
