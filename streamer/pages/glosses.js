// The glosses of the sentence on screen, with the current one marked in step with the video.

const EPSILON = 0.005; // media times are rounded on their way through the browser

export class Glosses {
  #list;
  #onSentence;
  #coming = [];
  #current = null;

  constructor(list, video, onSentence) {
    this.#list = list;
    this.#onSentence = onSentence;
    const onFrame = (_, frame) => {
      this.#showAt(frame.mediaTime);
      video.requestVideoFrameCallback(onFrame);
    };
    video.requestVideoFrameCallback?.(onFrame);
    // Hidden tabs and older browsers report no frames.
    video.addEventListener("timeupdate", () => this.#showAt(video.currentTime - 2 * EPSILON));
    video.addEventListener("ended", () => this.#unmark());
  }

  add(sign) {
    this.#coming.push(sign);
  }

  reset() {
    this.#coming = [];
    this.#unmark();
    this.#list.replaceChildren();
  }

  #showAt(time) {
    while (this.#coming.length && this.#coming[0].start <= time + EPSILON) {
      this.#mark(this.#coming.shift());
    }
  }

  #mark(sign) {
    if (sign.index === 0 || sign.sentence !== this.#current?.sentence) {
      const item = (label) => Object.assign(document.createElement("li"), { textContent: label });
      this.#list.replaceChildren(...sign.labels.map(item));
      this.#onSentence(sign.sentence);
    }
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#current = sign;
    const item = this.#list.children[sign.index];
    item.setAttribute("aria-current", "true");
    item.scrollIntoView({ block: "nearest", inline: "center" });
  }

  #unmark() {
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    this.#current = null;
    this.#onSentence(null);
  }
}
