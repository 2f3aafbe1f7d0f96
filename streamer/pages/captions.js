// The captions, one paragraph a sentence. Users' text only ever becomes text nodes.

const MAX_LINES = 100;

export class Captions {
  #box;
  #words;
  #lines = new Map();
  #following = true;

  constructor(box, words) {
    this.#box = box;
    this.#words = words;
    // A reader who has scrolled back is left there.
    let top = 0;
    box.addEventListener("scroll", () => {
      const atEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
      if (atEnd || box.scrollTop < top) this.#following = atEnd;
      top = box.scrollTop;
    });
    new ResizeObserver(() => this.#scroll()).observe(box);
  }

  caption({ sentence, text, final, replaces }) {
    this.#write(sentence, text, replaces && this.#words.corrected, !final);
  }

  skipped({ sentence, text, reason }) {
    this.#write(sentence, text, ["cut", "failed"].includes(reason) ? this.#words.cut : this.#words.skipped);
  }

  rejected({ sentence }) {
    this.#write(sentence, "", this.#words.rejected);
  }

  markSigning(sentence) {
    for (const [number, line] of this.#lines) line.classList.toggle("signing", number === sentence);
  }

  // After a lost connection, what was half heard may never be finished.
  dropPartial() {
    for (const [number, line] of this.#lines) {
      if (line.classList.contains("partial")) this.#remove(number);
    }
  }

  // Numbers begin again in a new stream, so the lines so far give theirs up.
  beginStream() {
    this.#lines = new Map([...this.#lines.values()].map((line) => [Symbol(), line]));
  }

  clear() {
    this.#lines.clear();
    this.#box.replaceChildren();
  }

  #write(sentence, text, note, partial = false) {
    const line = this.#lines.get(sentence) ?? this.#add(sentence);
    line.textContent = text;
    line.classList.toggle("partial", partial);
    if (note) line.appendChild(document.createElement("small")).textContent = note;
    this.#scroll();
  }

  #add(sentence) {
    if (this.#lines.size >= MAX_LINES) this.#remove(this.#lines.keys().next().value);
    const line = this.#box.appendChild(document.createElement("p"));
    this.#lines.set(sentence, line);
    return line;
  }

  #remove(sentence) {
    this.#lines.get(sentence).remove();
    this.#lines.delete(sentence);
  }

  #scroll() {
    if (this.#following) this.#box.scrollTop = this.#box.scrollHeight;
  }
}
