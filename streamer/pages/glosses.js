// The glosses of the sentence on screen, with the current one marked in step with the video.

import { element } from "./elements.js";
import { onEachFrame } from "./frames.js";

const EPSILON = 0.005; // media times are rounded on their way through the browser
const MAX_SIGNS = 1000; // more than the player holds video for

export class Glosses {
  #list;
  #onSentence;
  #signs = [];
  #next = 0;
  #current = null;

  constructor(list, video, onSentence) {
    this.#list = list;
    this.#onSentence = onSentence;
    onEachFrame(video, (time) => video.seeking || this.#showAt(time));
    video.addEventListener("seeking", () => this.#moveTo(video.currentTime));
    video.addEventListener("ended", () => this.#unmark());
  }

  add(sign) {
    if (this.#signs.push(sign) <= MAX_SIGNS) return;
    this.#signs.shift();
    this.#next = Math.max(0, this.#next - 1);
  }

  reset() {
    this.#signs = [];
    this.#next = 0;
    this.#unmark();
    this.#list.replaceChildren();
  }

  #showAt(time) {
    while (this.#signs[this.#next]?.start <= time + EPSILON) this.#mark(this.#signs[this.#next++]);
  }

  #moveTo(time) {
    const begun = this.#signs.findLastIndex((sign) => sign.start <= time - EPSILON);
    const sign = this.#signs[begun];
    // A sign that was cut short ends where the next begins, whatever it says.
    const isOver = !sign || sign.end <= time + 5 * EPSILON || this.#signs[begun + 1]?.start <= time + EPSILON;
    this.#next = isOver || sign === this.#current ? begun + 1 : begun;
    if (!isOver && sign === this.#current) return;
    this.#unmark();
    this.#list.replaceChildren();
  }

  #mark(sign) {
    if (sign.index === 0 || sign.sentence !== this.#current?.sentence) {
      this.#list.replaceChildren(...sign.labels.map((label) => element("li", {}, label)));
      this.#onSentence(sign.sentence);
    }
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#current = sign;
    const item = this.#list.children[sign.index];
    item.setAttribute("aria-current", "true");
    // Only the list scrolls: scrollIntoView would also move the page, or the page that frames it.
    const [outer, inner] = [this.#list, item].map((each) => each.getBoundingClientRect());
    this.#list.scrollLeft += inner.left + inner.width / 2 - (outer.left + outer.width / 2);
  }

  #unmark() {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#current = null;
    this.#onSentence(null);
  }
}
