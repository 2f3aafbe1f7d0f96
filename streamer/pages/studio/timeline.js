// A recording's signs along its length. The chosen one has a handle at each end.

import { element, markCurrent, write } from "../elements.js";
import { FRAME_RATE } from "../film-player.js";
import { find } from "../notices.js";
import { followDrag } from "./dragging.js";

const EDGES = ["start", "end"];
const GRAB_PIXELS = 10; // a press this near to a boundary takes hold of it
const FRAMES = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -5, PageUp: 5, Home: -Infinity, End: Infinity };

export const frameAt = (seconds) => Math.round(seconds * FRAME_RATE);

export class Timeline {
  #session;
  #handlers;
  #track = find("#timeline");
  #recording = null;
  #chosen = 0;

  // `onSeek(frame)` asks to see a frame, `onChoose(position)` is a press on a sign, `onMove()` comes
  // with each change of the signs, and `onSettle()` when a hand has let go.
  constructor(session, handlers) {
    [this.#session, this.#handlers] = [session, handlers];
    this.#track.onpointerdown = (press) => this.#press(press);
    for (const edge of EDGES) {
      const step = (frames) => {
        this.#move(edge, frameAt(this.#sign[edge]) + frames);
        handlers.onSettle();
      };
      find(`#${edge}`).onkeydown = (event) => {
        if (!(event.key in FRAMES) || event.altKey) return;
        event.preventDefault();
        step(FRAMES[event.key]);
      };
      const [before, after] = find(`#nudge-${edge}`).querySelectorAll("button");
      [before.onclick, after.onclick] = [() => step(-1), () => step(1)];
    }
  }

  // Its `signs` are changed in place.
  show(recording) {
    this.#recording = recording;
    find("#spans").replaceChildren(...recording.signs.map((_, at) => element("div", {}, element("span", {}, at + 1), element("span"))));
    this.choose(0);
  }

  choose(position) {
    this.#chosen = position;
    this.draw();
  }

  showFrame(frame) {
    find("#playhead").style.left = this.#share((frame + 0.5) / FRAME_RATE);
  }

  draw() {
    const { words } = this.#session;
    const { signs, seconds } = this.#recording;
    for (const [at, { gloss, start, end, is_used: isUsed }] of signs.entries()) {
      const block = find("#spans").children[at];
      Object.assign(block.style, { left: this.#share(start), width: this.#share(end - start) });
      block.classList.toggle("unused", !isUsed);
      markCurrent(block, at === this.#chosen);
      write(block.lastChild, gloss); // a narrow one shows its number instead
    }
    for (const edge of EDGES) {
      const [handle, nudge, time] = [find(`#${edge}`), find(`#nudge-${edge}`), this.#sign[edge]];
      const [name, place] = [words.edges[edge](this.#sign.gloss), words.seconds(time.toFixed(2))];
      handle.style.left = this.#share(time);
      Object.assign(handle, { ariaLabel: name, ariaValueNow: frameAt(time), ariaValueMax: frameAt(seconds), ariaValueText: place });
      nudge.ariaLabel = name;
      nudge.querySelector("span").replaceChildren(element("small", {}, name), " ", place);
    }
  }

  get #sign() {
    return this.#recording.signs[this.#chosen];
  }

  #share(seconds) {
    return `${(100 * seconds) / this.#recording.seconds}%`;
  }

  #press(press) {
    const { signs, seconds } = this.#recording;
    const { left, width } = this.#track.getBoundingClientRect();
    const timeAt = ({ clientX }) => ((clientX - left) / width) * seconds;
    const time = timeAt(press);
    let edge = press.target.closest(".handle")?.id;
    if (!edge) {
      const distance = ({ start, end }) => Math.max(start - time, time - end);
      const nearest = signs.reduce((best, sign) => (distance(sign) < distance(best) ? sign : best));
      const reach = Math.min((GRAB_PIXELS / width) * seconds, (nearest.end - nearest.start) / 4);
      edge = EDGES.find((each) => Math.abs(nearest[each] - time) < reach);
      if (edge || distance(nearest) < 0) this.#handlers.onChoose(signs.indexOf(nearest));
    }
    const seek = (event) => this.#handlers.onSeek(frameAt(timeAt(event)));
    if (!edge) {
      seek(press);
      return followDrag(press, seek);
    }
    const offset = this.#sign[edge] - time;
    find(`#${edge}`).focus({ preventScroll: true });
    this.#seekTo(edge);
    followDrag(press, (event) => this.#move(edge, frameAt(timeAt(event) + offset)), this.#handlers.onSettle);
  }

  // A neighbour gives way, but no sign becomes shorter than the server takes.
  #move(edge, frame) {
    const { signs, seconds } = this.#recording;
    const shortest = this.#session.limits.span_seconds;
    const [before, sign, after] = [-1, 0, 1].map((step) => signs[this.#chosen + step]);
    const wanted = frame / FRAME_RATE;
    if (edge === "start") {
      sign.start = Math.max(Math.min(wanted, sign.end - shortest), before ? before.start + shortest : 0);
      if (before) before.end = Math.min(before.end, sign.start);
    } else {
      sign.end = Math.min(Math.max(wanted, sign.start + shortest), after ? after.end - shortest : seconds);
      if (after) after.start = Math.max(after.start, sign.end);
    }
    this.draw();
    this.#handlers.onMove();
    this.#seekTo(edge);
  }

  // The sign's first frame, or its last.
  #seekTo(edge) {
    this.#handlers.onSeek(frameAt(this.#sign[edge]) - (edge === "end"));
  }
}
