// The last two minutes of a room's video, as one unbroken timeline in a <video>.

const Source = window.ManagedMediaSource ?? window.MediaSource;

const KEEP_SECONDS = 120;
const TRIM_SECONDS = 5; // removed at a time
// A tab that has never been shown may load nothing. Past this, the tape is given up.
const MAX_WAITING_FRAGMENTS = 3000;
const REST = Symbol("rest");

export class Tape {
  #video;
  #source = new Source();
  #buffer = null;
  #queue;
  #listeners = new AbortController();
  #onChange;
  #onFailure;

  static supports(mimeType) {
    return Boolean(Source?.isTypeSupported(mimeType));
  }

  constructor(video, mimeType, initSegment, { onChange, onFailure }) {
    this.#video = video;
    this.#queue = [{ bytes: initSegment, offset: 0 }];
    this.#onChange = onChange;
    this.#onFailure = onFailure;
    const signal = this.#listeners.signal;
    const open = () => {
      this.#buffer = this.#source.addSourceBuffer(mimeType);
      this.#buffer.addEventListener("updateend", () => this.#advance(), { signal });
      this.#advance();
    };
    this.#source.addEventListener("sourceopen", open, { once: true, signal });
    video.addEventListener("error", onFailure, { signal });
    URL.revokeObjectURL(video.src);
    video.src = URL.createObjectURL(this.#source);
  }

  // What can be played now, or null. A phone that is short of memory drops video by itself.
  get held() {
    const { buffered } = this.#video;
    const last = buffered.length - 1;
    return last < 0 ? null : { start: buffered.start(last), end: buffered.end(last) };
  }

  // `offset` seconds are added to the fragment's own times.
  append(bytes, offset) {
    this.#push({ bytes, offset });
  }

  // A decoder keeps its last frames back until it is told that the stream has ended. The next
  // append opens the stream again.
  rest() {
    if (this.#queue.at(-1) !== REST) this.#push(REST);
  }

  close() {
    this.#listeners.abort();
  }

  #push(item) {
    if (this.#queue.push(item) > MAX_WAITING_FRAGMENTS) this.#onFailure();
    else this.#advance();
  }

  #advance() {
    if (!this.#buffer || this.#buffer.updating) return;
    this.#onChange();
    try {
      this.#step();
    } catch {
      this.#onFailure();
    }
  }

  #step() {
    // An endless stream is decoded with the least delay, and Safari rewinds any other that runs dry.
    // Each rest gives it an end.
    if (this.#source.readyState === "open" && this.#source.duration !== Infinity) this.#source.duration = Infinity;
    const { buffered } = this.#video;
    const isOpen = this.#source.readyState === "open" && buffered.length > 0;
    const oldest = isOpen ? this.held.end - KEEP_SECONDS : 0;
    if (isOpen && buffered.start(0) < oldest - TRIM_SECONDS) {
      this.#buffer.remove(0, oldest);
    } else if (this.#queue[0] === REST) {
      this.#queue.shift();
      if (isOpen) this.#source.endOfStream();
      this.#step();
    } else if (this.#queue.length) {
      const { bytes, offset } = this.#queue.shift();
      if (this.#buffer.timestampOffset !== offset) this.#buffer.timestampOffset = offset;
      this.#buffer.appendBuffer(bytes);
    }
  }
}
