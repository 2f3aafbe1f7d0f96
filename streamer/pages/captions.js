// The captions, one paragraph a sentence.

import { CaptionLine } from "./caption-line.js";

const MAX_LINES = 100;
const NOTES = {
  behind: "tooFast",
  cut: "cut",
  failed: "failed",
  lost: "missedPart",
  stopped: "stopped",
  untranslated: "untranslated",
};

export class Captions {
  #box;
  #words;
  #lines = new Map();
  #following = true;
  #place = {};
  #sizes = new ResizeObserver(() => this.#scroll()); // of the lines too, as a font may come late
  #withZhuyin = false;
  language = ""; // of the lines to come

  constructor(box, words) {
    this.#box = box;
    this.#words = words;
    // A reader who has scrolled back is left there. A change of layout scrolls too, but is no wish.
    box.addEventListener("scroll", () => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
      const { top, layout } = this.#place;
      this.#notePlace();
      if (atEnd || (box.scrollTop < top && layout === this.#place.layout)) this.#following = atEnd;
    });
    this.#sizes.observe(box);
  }

  // These three give whether the event was new to this page.
  caption(event) {
    const { text, zhuyin, final, replaces } = event;
    const fresh = { roomNote: null, ownNote: null, leftOut: [], isExpected: true, language: this.language };
    return this.#write(event, { text, zhuyin, isPartial: !final, isCorrected: Boolean(replaces), ...fresh });
  }

  skipped(event) {
    return this.#write(event, { text: event.text, isPartial: false, roomNote: NOTES[event.reason] ?? "skipped" });
  }

  rejected(event) {
    return this.#write(event, { text: "", isPartial: false, roomNote: "rejected" });
  }

  markSigning(sentence) {
    this.#box.querySelector(".signing")?.classList.remove("signing", "short");
    this.#lines.get(sentence)?.element.classList.add("signing");
    this.#scroll();
  }

  // `labels` are of the optional words that a hurried signer omitted.
  markLeftOut(sentence, labels) {
    const line = this.#lines.get(sentence);
    if (!line || line.leftOut.join() === labels.join()) return;
    this.#draw(Object.assign(line, { leftOut: labels }));
    this.#scroll();
  }

  // `notes` says, for each sentence that the player holds, what this viewer has missed of it.
  markTakes(notes, replayable) {
    for (const [sentence, line] of this.#lines) {
      if (!notes.has(sentence) && !line.canReplay) continue;
      if (notes.has(sentence)) Object.assign(line, { ownNote: notes.get(sentence), isExpected: false });
      line.canReplay = replayable.has(sentence);
      this.#draw(line);
    }
    this.#scroll();
  }

  // The lines before `sentence`, or all of them, will get no signs now, and may have a `note` of it.
  settle(sentence, note) {
    for (const [key, line] of this.#lines) {
      if (key === sentence) break;
      if (line.isExpected && !line.isPartial) this.#draw(Object.assign(line, { ownNote: note, isExpected: false }));
    }
    this.#scroll();
  }

  // After a lost connection, what was half heard may never be finished.
  dropPartial() {
    for (const [sentence, line] of this.#lines) {
      if (line.isPartial) this.#remove(sentence);
    }
  }

  expectRepeats() {
    for (const line of this.#lines.values()) line.expectRepeats();
  }

  clear() {
    for (const sentence of this.#lines.keys()) this.#remove(sentence);
    this.#following = true;
  }

  redraw(withZhuyin = this.#withZhuyin) {
    this.#withZhuyin = withZhuyin;
    this.#box.classList.toggle("zhuyin", withZhuyin);
    for (const line of this.#lines.values()) this.#draw(line);
    this.#scroll();
  }

  showNewest() {
    this.#following = true;
    this.#scroll();
  }

  #write(event, fields) {
    const line = this.#lines.get(event.sentence) ?? this.#add(event.sentence);
    if (!fields.isPartial && !line.isNews(event)) return false;
    this.#draw(Object.assign(line, fields));
    this.#scroll();
    return true;
  }

  #draw(line) {
    const hadFocus = line.element.matches(":focus-within");
    line.draw(this.#words, this.#withZhuyin);
    if (hadFocus && !line.canReplay) this.#box.focus();
  }

  #add(sentence) {
    if (this.#lines.size >= MAX_LINES) this.#remove(this.#lines.keys().next().value);
    const line = new CaptionLine(sentence);
    this.#sizes.observe(this.#box.appendChild(line.element));
    this.#lines.set(sentence, line);
    return line;
  }

  #remove(sentence) {
    const { element } = this.#lines.get(sentence);
    this.#sizes.unobserve(element);
    element.remove();
    this.#lines.delete(sentence);
  }

  #scroll() {
    // A short line may be pinned to the top, and still leave room for the newest.
    const signing = this.#box.querySelector(".signing");
    signing?.classList.toggle("short", signing.offsetHeight < this.#box.clientHeight / 3);
    if (this.#following) this.#box.scrollTop = this.#box.scrollHeight;
    this.#notePlace();
  }

  #notePlace() {
    const { scrollTop, scrollHeight, clientHeight } = this.#box;
    this.#place = { top: scrollTop, layout: `${scrollHeight} ${clientHeight}` };
  }
}
