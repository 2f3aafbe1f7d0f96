// A whole video of signs, and going through it slowly: by sign, by frame, and one sign over and over.

import { Asker } from "./asking.js";
import { element, write } from "./elements.js";
import { buildControls } from "./film-controls.js";
import { tell } from "./outcome.js";
import { sourceOf } from "./sign-names.js";

export const FRAME_RATE = 30;
const LOOP_REST_MS = 500; // or a repeated sign would read as one with two movements
const WHOLE = [[0, Infinity]];

async function readFilm(reply) {
  const { headers } = reply;
  return {
    spans: headers.get("Sign-Frames")?.split(",").map((span) => span.split("-").map(Number)) ?? WHOLE,
    name: decodeURIComponent(headers.get("Content-Disposition")?.split("''")[1] ?? "Handcast.mp4"),
    blob: await reply.blob(),
  };
}

export class FilmPlayer {
  #parts;
  #video;
  #words;
  #faults;
  #asker;
  #subject = null;
  #spans = []; // each sign's first frame, and the frame after its last
  #current = -1;
  #held = null; // the sign at whose end playing stops, or begins again
  #isLooping = false;
  #rest = null;
  #tick;

  // It fills `root`. `faults` has the words for a status, and `prefix` tells a page's players apart.
  constructor(root, session, { spoken, faults, prefix = "" }) {
    const words = (this.#words = session.words);
    const parts = (this.#parts = buildControls(root, words, prefix));
    const video = (this.#video = parts.video);
    this.#faults = faults;
    this.#asker = new Asker(parts.news, session);
    parts.caption.lang = spoken;
    const actions = {
      play: () => (this.#isPlaying ? this.pause() : this.#play()),
      signBefore: () => this.playSign(Math.max(this.#current - 1, 0)),
      signAfter: () => this.playSign((this.#current + 1) % this.#spans.length),
      frameBefore: () => this.stepTo(this.#frame - 1),
      frameAfter: () => this.stepTo(this.#frame + 1),
      loop: () => this.#loop(!this.#isLooping),
    };
    for (const [name, act] of Object.entries(actions)) parts[name].addEventListener("click", act);
    parts.position.addEventListener("input", ({ target }) => this.stepTo(target.valueAsNumber));
    parts.speed.addEventListener("change", () => this.#setSpeed());
    // A hidden tab has no animation frames.
    for (const type of ["play", "pause", "timeupdate"]) video.addEventListener(type, () => this.#follow());
    video.addEventListener("loadedmetadata", () => (parts.position.max = this.#lastFrame));
    video.addEventListener("error", () => this.clear(words.cannotPlay, true));
  }

  // `subject` has the `path` and the options of a request, and perhaps a `caption`, the `signs`,
  // `onSign`, `onFrame` and `isLooped`, which repeats it as a whole. Gives whether it is now on screen.
  async show({ path, caption = "", signs = [], onSign, onFrame, isLooped, ...options }) {
    const parts = this.#parts;
    this.clear(this.#words.making);
    const film = await this.#asker.ask(path, { read: readFilm, faults: this.#faults, ...options });
    if (!film) return false;
    [this.#subject, this.#spans] = [{ signs, onSign, onFrame }, isLooped ? WHOLE : film.spans];
    this.#video.src = URL.createObjectURL(film.blob);
    Object.assign(parts.download, { href: this.#video.src, download: film.name });
    parts.caption.textContent = caption;
    this.#video.hidden = parts.controls.hidden = false;
    tell(parts.news, "");
    this.#setSpeed();
    this.#follow();
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return true;
    if (isLooped) this.#loop(true);
    else this.#play();
    return true;
  }

  // For a video whose signs are being moved.
  setSpans(spans) {
    this.#spans = spans;
  }

  clear(text = this.#words.empty, isFault = false) {
    this.#asker.cancel();
    this.pause();
    this.#loop(false);
    this.#subject?.onSign?.(-1);
    [this.#subject, this.#current] = [null, -1];
    URL.revokeObjectURL(this.#video.src);
    this.#video.hidden = this.#parts.controls.hidden = true;
    tell(this.#parts.news, text, isFault);
  }

  // On a phone, the video may be a screen away from what was chosen.
  reveal() {
    this.#parts.screen.scrollIntoView({ block: "nearest" });
  }

  playSign(position) {
    if (!this.#subject) return;
    this.pause();
    this.#held = position;
    this.#seek(this.#spans[position][0]);
    this.#start();
    this.#parts.stepped.textContent = this.#parts.now.textContent;
  }

  get #isPlaying() {
    return !this.#video.paused || this.#rest !== null;
  }

  get #frame() {
    return Math.min(Math.floor(this.#video.currentTime * FRAME_RATE), this.#lastFrame);
  }

  get #lastFrame() {
    return (Math.round(this.#video.duration * FRAME_RATE) || this.#spans.at(-1)[1]) - 1;
  }

  #play() {
    if (this.#isLooping) return this.#loop(true);
    this.#held = null;
    if (this.#frame >= Math.min(this.#spans.at(-1)[1] - 1, this.#lastFrame)) this.#seek(0);
    this.#start();
  }

  // A refusal, as when a phone saves power, leaves the Play button to be pressed.
  #start() {
    this.#video.play().catch(() => {});
  }

  pause() {
    clearTimeout(this.#rest);
    this.#rest = null;
    this.#video.pause();
    this.#follow();
  }

  #loop(isWanted) {
    this.#isLooping = isWanted;
    this.#parts.loop.setAttribute("aria-pressed", isWanted);
    if (isWanted) this.playSign(Math.max(this.#current, 0));
    else if (this.#rest !== null) this.pause();
  }

  stepTo(frame) {
    if (!this.#subject) return;
    this.#held = null;
    this.pause();
    this.#seek(Math.max(0, Math.min(frame, this.#lastFrame)));
  }

  // To its middle, as a time at its edge may be rounded into its neighbour.
  #seek(frame) {
    this.#video.currentTime = (frame + 0.5) / FRAME_RATE;
    this.#follow();
  }

  #setSpeed() {
    this.#video.playbackRate = this.#video.defaultPlaybackRate = Number(this.#parts.speed.value);
  }

  #follow() {
    cancelAnimationFrame(this.#tick);
    if (!this.#subject) return;
    const [video, held] = [this.#video, this.#held];
    const last = held === null ? Infinity : Math.min(this.#spans[held][1] - 1, this.#lastFrame);
    if (this.#frame >= last) {
      this.stepTo(last);
      if (this.#isLooping) this.#rest = setTimeout(() => this.playSign(held), LOOP_REST_MS);
    }
    const position = this.#parts.position;
    position.value = this.#frame;
    // A screen reader would read out every frame of a playing video.
    if (video.paused) position.ariaValueText = this.#words.frame(this.#frame + 1, this.#lastFrame + 1);
    else this.#tick = requestAnimationFrame(() => this.#follow());
    const action = this.#isPlaying ? this.#words.pause : this.#words.play;
    write(this.#parts.play, action);
    this.#subject.onFrame?.(this.#frame);
    this.#mark(this.#spans.findLastIndex(([first]) => first <= this.#frame));
  }

  #mark(position) {
    if (position === this.#current) return;
    const { signs, onSign } = this.#subject;
    this.#current = position;
    const { length } = this.#spans;
    const sign = signs.length === length ? signs[position] : undefined;
    const place = length > 1 ? `${position + 1} / ${length} ` : "";
    const label = sign ? [element("b", { lang: this.#parts.caption.lang }, sign.label), " "] : [];
    const source = sign?.source ? element("small", {}, sourceOf(sign, this.#words)) : "";
    this.#parts.now.replaceChildren(place, ...label, source);
    onSign?.(position);
  }
}
