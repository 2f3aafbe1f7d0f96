// One sentence's caption. Users' text only ever becomes text nodes.

import { element, write } from "./elements.js";

const MAX_EVENTS = 50; // as many as the server sends again to a page that comes back

export class CaptionLine {
  element = element("p");
  #words = element("span");
  #note = element("small");
  #button = element("button", { type: "button", className: "replay", tabIndex: -1 });
  #drawn = "";
  #events = [];
  #repeats = [];
  text = "";
  zhuyin = null; // a reading, or "", for each code point
  language = "";
  isPartial = false;
  isCorrected = false;
  roomNote = null; // the name of what to say: why nobody saw it signed
  ownNote = null; // or why this viewer did not
  leftOut = [];
  isExpected = true; // its signs have yet to come
  canReplay = false;

  constructor(sentence) {
    this.#button.dataset.sentence = sentence;
    this.element.append(this.#words);
  }

  // A new connection brings recent events again.
  expectRepeats() {
    this.#repeats = [...this.#events];
  }

  isNews(event) {
    const written = JSON.stringify(event);
    const at = this.#repeats.indexOf(written);
    if (at >= 0) this.#repeats.splice(at, 1);
    else this.#events = [...this.#events, written].slice(-MAX_EVENTS);
    return at < 0;
  }

  // Only what has changed is touched, or a screen reader would read the line again.
  draw(words, withZhuyin) {
    const readings = withZhuyin ? this.zhuyin : null;
    const drawn = JSON.stringify([this.text, readings]);
    if (drawn !== this.#drawn) this.#words.replaceChildren(...annotated(this.text, readings));
    this.#drawn = drawn;
    this.#words.lang = this.language;
    this.element.classList.toggle("partial", this.isPartial);
    this.element.ariaHidden = this.isPartial ? "true" : null; // it changes with every word

    const loss = words[this.roomNote ?? this.ownNote];
    const shortening = this.leftOut.length > 0 && words.shortened([...new Set(this.leftOut)]);
    const note = [this.isCorrected && words.corrected, loss ?? shortening].filter(Boolean).join(" · ");
    this.#note.classList.toggle("quiet", !loss && !this.isCorrected);
    write(this.#note, note);
    if (!note) this.#note.remove();
    else if (!this.#note.parentNode) this.#words.after(this.#note);

    this.#button.setAttribute("aria-label", words.replayThis(this.text));
    if (!this.canReplay) this.#button.remove();
    else if (!this.#button.parentNode) this.element.append(this.#button);
  }
}

function annotated(text, readings) {
  const characters = [...text];
  if (readings?.length !== characters.length) return [text];
  return characters.map((character, at) => {
    if (!readings[at]) return character;
    return element("ruby", {}, character, element("rt", { ariaHidden: "true" }, readings[at]));
  });
}
