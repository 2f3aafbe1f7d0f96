// The video, and going through it slowly: by sign, by frame, and one sign over and over.

import { element, write } from "../elements.js";
import { find } from "../notices.js";
import { Asker } from "./asking.js";
import { sourceOf, tell } from "./parts.js";

const LOOP_REST_MS = 500; // or a repeated sign would read as one with two movements

async function readFilm(reply) {
  const { headers } = reply;
  return {
    spans: headers.get("Sign-Frames").split(",").map((span) => span.split("-").map(Number)),
    name: decodeURIComponent(headers.get("Content-Disposition").split("''")[1]),
    blob: await reply.blob(),
  };
}

export class Player {
  #video = find("video");
  #news = find("#video-news");
  #words;
  #limits;
  #asker;
  #subject = null;
  #spans = []; // each sign's first frame, and the frame after its last
  #current = -1;
  #held = null; // the sign at whose end playing stops, or begins again
  #isLooping = false;
  #rest = null;
  #tick;

  constructor(words, limits) {
    this.#words = words;
    this.#limits = limits;
    this.#asker = new Asker(this.#news, words);
    const video = this.#video;
    const actions = {
      play: () => (this.#isPlaying ? this.#pause() : this.#play()),
      "sign-before": () => this.playSign(Math.max(this.#current - 1, 0)),
      "sign-after": () => this.playSign((this.#current + 1) % this.#spans.length),
      "frame-before": () => this.#stepTo(this.#frame - 1),
      "frame-after": () => this.#stepTo(this.#frame + 1),
      loop: () => this.#loop(!this.#isLooping),
    };
    for (const [id, act] of Object.entries(actions)) find(`#${id}`).addEventListener("click", act);
    find("#position").addEventListener("input", ({ target }) => this.#stepTo(target.valueAsNumber));
    find("#speed").addEventListener("change", () => this.#setSpeed());
    // A hidden tab has no animation frames.
    for (const type of ["play", "pause", "timeupdate"]) video.addEventListener(type, () => this.#follow());
    video.addEventListener("loadedmetadata", () => (find("#position").max = this.#lastFrame));
    video.addEventListener("error", () => this.clear(words.cannotPlay, true));
  }

  // `subject` has the request's `path` and `json`, the `caption`, the `signs`, and perhaps `onSign`.
  async show(subject) {
    const words = this.#words;
    this.clear(words.making);
    const faults = { 409: words.changed, 413: words.tooMuchVideo(this.#limits.max_video_seconds) };
    const film = await this.#asker.ask(subject.path, { json: subject.json, read: readFilm, faults });
    if (!film) return;
    [this.#subject, this.#spans] = [subject, film.spans];
    this.#video.src = URL.createObjectURL(film.blob);
    Object.assign(find("#download"), { href: this.#video.src, download: film.name });
    find("#caption").textContent = subject.caption;
    this.#video.hidden = find("#controls").hidden = false;
    tell(this.#news, "");
    this.#setSpeed();
    this.#follow();
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) this.#play();
  }

  clear(text = this.#words.empty, isFault = false) {
    this.#asker.cancel();
    this.#pause();
    this.#loop(false);
    this.#subject?.onSign?.(-1);
    [this.#subject, this.#current] = [null, -1];
    URL.revokeObjectURL(this.#video.src);
    this.#video.hidden = find("#controls").hidden = true;
    tell(this.#news, text, isFault);
  }

  // On a phone, the video may be a screen away from what was chosen.
  reveal() {
    find("#screen").scrollIntoView({ block: "nearest" });
  }

  playSign(position) {
    if (!this.#subject) return;
    this.#pause();
    this.#held = position;
    this.#seek(this.#spans[position][0]);
    this.#start();
    find("#stepped").textContent = find("#now").textContent;
  }

  get #isPlaying() {
    return !this.#video.paused || this.#rest !== null;
  }

  get #frame() {
    return Math.min(Math.floor(this.#video.currentTime * this.#limits.frame_rate), this.#lastFrame);
  }

  get #lastFrame() {
    return (Math.round(this.#video.duration * this.#limits.frame_rate) || this.#spans.at(-1)[1]) - 1;
  }

  #play() {
    if (this.#isLooping) return this.playSign(this.#current);
    this.#held = null;
    if (this.#frame >= this.#spans.at(-1)[1] - 1) this.#seek(0);
    this.#start();
  }

  // A refusal, as when a phone saves power, leaves the Play button to be pressed.
  #start() {
    this.#video.play().catch(() => {});
  }

  #pause() {
    clearTimeout(this.#rest);
    this.#rest = null;
    this.#video.pause();
    this.#follow();
  }

  #loop(isWanted) {
    this.#isLooping = isWanted;
    find("#loop").setAttribute("aria-pressed", isWanted);
    if (isWanted) this.playSign(this.#current);
    else if (this.#rest !== null) this.#pause();
  }

  #stepTo(frame) {
    this.#held = null;
    this.#pause();
    this.#seek(Math.max(0, Math.min(frame, this.#lastFrame)));
  }

  // To its middle, as a time at its edge may be rounded into its neighbour.
  #seek(frame) {
    this.#video.currentTime = (frame + 0.5) / this.#limits.frame_rate;
    this.#follow();
  }

  #setSpeed() {
    this.#video.playbackRate = this.#video.defaultPlaybackRate = Number(find("#speed").value);
  }

  #follow() {
    cancelAnimationFrame(this.#tick);
    if (!this.#subject) return;
    const [video, held] = [this.#video, this.#held];
    if (held !== null && this.#frame >= this.#spans[held][1] - 1) {
      this.#stepTo(this.#spans[held][1] - 1);
      if (this.#isLooping) this.#rest = setTimeout(() => this.playSign(held), LOOP_REST_MS);
    }
    const position = find("#position");
    position.value = this.#frame;
    // A screen reader would read out every frame of a playing video.
    if (video.paused) position.ariaValueText = this.#words.frame(this.#frame + 1, this.#lastFrame + 1);
    else this.#tick = requestAnimationFrame(() => this.#follow());
    const action = this.#isPlaying ? this.#words.pause : this.#words.play;
    write(find("#play"), action);
    this.#mark(this.#spans.findLastIndex(([first]) => first <= this.#frame));
  }

  #mark(position) {
    if (position === this.#current) return;
    const { signs, onSign } = this.#subject;
    this.#current = position;
    const place = signs.length > 1 ? `${position + 1} / ${signs.length} ` : "";
    const label = element("b", { lang: find("#caption").lang }, signs[position].label);
    find("#now").replaceChildren(place, label, " ", element("small", {}, sourceOf(signs[position], this.#words)));
    onSign?.(position);
  }
}
