// Plays a room's fragmented MP4. Media time stops between sentences, so the player often runs dry.

const Source = window.ManagedMediaSource ?? window.MediaSource;

const KEEP_SECONDS = 5; // of video already shown
const HURRY_SECONDS = 1.5; // further behind than this, play a little faster
const JUMP_SECONDS = 10; // further behind than this, as after a hidden tab, jump
const HURRY_RATE = 1.25;
const EPSILON = 0.01; // less than a frame
const REST = Symbol("rest");

export class Player {
  #video;
  #source = new Source();
  #buffer = null;
  #queue = [];
  #sentenceStart = 0;
  #listeners = new AbortController();
  #onFailure;

  static supports(mimeType) {
    return Boolean(Source?.isTypeSupported(mimeType));
  }

  constructor(video, mimeType, onFailure) {
    this.#video = video;
    this.#onFailure = onFailure;
    const signal = this.#listeners.signal;
    const open = () => {
      URL.revokeObjectURL(video.src);
      // An endless stream is decoded with the least delay.
      this.#source.duration = Infinity;
      this.#buffer = this.#source.addSourceBuffer(mimeType);
      this.#buffer.addEventListener("updateend", () => this.#advance(), { signal });
      this.#advance();
    };
    this.#source.addEventListener("sourceopen", open, { once: true, signal });
    for (const type of ["ended", "waiting"]) {
      video.addEventListener(type, () => this.#follow(), { signal });
    }
    // A phone that is saving power plays only after a tap.
    for (const type of ["visibilitychange", "click"]) {
      document.addEventListener(type, () => this.#follow(), { signal });
    }
    video.addEventListener("error", onFailure, { signal });
    video.src = URL.createObjectURL(this.#source);
  }

  append(bytes) {
    this.#queue.push(bytes);
    this.#advance();
  }

  // A decoder keeps its last frames back until it is told that the stream has ended. The next
  // append opens the stream again.
  rest() {
    this.append(REST);
  }

  beginSentence(start) {
    this.#sentenceStart = start;
  }

  forget() {
    const { buffered } = this.#video;
    if (buffered.length) this.#video.currentTime = buffered.end(buffered.length - 1);
  }

  close() {
    this.#listeners.abort();
  }

  #advance() {
    if (!this.#buffer || this.#buffer.updating) return;
    try {
      this.#follow();
      this.#step();
    } catch {
      this.#onFailure();
    }
  }

  #step() {
    const { buffered, currentTime } = this.#video;
    const open = this.#source.readyState === "open";
    if (open && buffered.length && currentTime - buffered.start(0) > 2 * KEEP_SECONDS) {
      this.#buffer.remove(0, currentTime - KEEP_SECONDS);
    } else if (this.#queue[0] === REST) {
      this.#queue.shift();
      if (open && buffered.length) this.#source.endOfStream();
      this.#step();
    } else if (this.#queue.length) {
      this.#buffer.appendBuffer(this.#queue.shift());
    }
  }

  #follow() {
    const video = this.#video;
    const { buffered, currentTime } = video;
    if (!buffered.length) return;
    const end = buffered.end(buffered.length - 1);
    if (end - currentTime < EPSILON) return;
    let target = Math.max(currentTime, buffered.start(buffered.length - 1));
    if (end - target > JUMP_SECONDS) {
      target = Math.max(target, Math.min(this.#sentenceStart, end), end - 2 * JUMP_SECONDS);
    }
    // After its end a video goes on only if it is sought, and would otherwise start over.
    if (target - currentTime > EPSILON || (video.paused && !video.seeking)) video.currentTime = target;
    if (end - target > HURRY_SECONDS) video.playbackRate = HURRY_RATE;
    else if (end - target < HURRY_SECONDS / 2) video.playbackRate = 1;
    // Refused in a hidden tab or to save power; the next fragment tries again.
    if (video.paused) video.play().catch(() => {});
  }
}
