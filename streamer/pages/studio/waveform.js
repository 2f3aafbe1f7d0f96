// Sound made visible, for someone who cannot hear it: its shape over time, and its level now.

import { element } from "../elements.js";
import { CLIPPED, SOUND, meterValue } from "../microphone.js";
import { find } from "../notices.js";

const BAR_SECONDS = 0.03; // as the microphone's blocks
const FEWEST_BARS = 100;
const RATE = 16000;
const MUTED = 0.001; // of full scale; a live microphone's own noise is more

export class Waveform {
  #picture = find("#waveform");
  #audio = element("audio");
  #peaks = [];
  #turn = 0;

  constructor() {
    const follow = () => {
      this.#point(this.#audio.paused ? null : Math.floor(this.#audio.currentTime / BAR_SECONDS));
      if (!this.#audio.paused) requestAnimationFrame(follow);
    };
    this.#audio.onplay = follow;
    this.clear();
  }

  get isBlank() {
    return this.#peaks.every((peak) => peak < MUTED);
  }

  // The name of the wording's advice about what is shown, if it needs any.
  get advice() {
    if (this.#peaks.every((peak) => peak < SOUND)) return "tooQuiet";
    return this.#peaks.filter((peak) => peak >= CLIPPED).length > 2 ? "tooLoud" : null;
  }

  clear() {
    this.#turn++;
    this.#audio.pause();
    this.#peaks = [];
    this.#draw();
    this.rest();
  }

  add(peak) {
    this.#peaks.push(peak);
    this.#draw();
    this.#point(this.#peaks.length - 1);
  }

  rest() {
    this.#point(null);
  }

  async play(wav) {
    this.clear();
    const turn = this.#turn;
    const samples = (await new OfflineAudioContext(1, 1, RATE).decodeAudioData(await wav.arrayBuffer())).getChannelData(0);
    if (turn !== this.#turn) return;
    const size = RATE * BAR_SECONDS;
    for (let at = 0; at < samples.length; at += size) this.#peaks.push(Math.max(...samples.subarray(at, at + size).map(Math.abs)));
    this.#draw();
    URL.revokeObjectURL(this.#audio.src);
    this.#audio.src = URL.createObjectURL(wav);
    this.#audio.play().catch(() => {}); // with no loudspeaker there is still the picture
  }

  // By the root, as speech is mostly far below full scale.
  #draw() {
    const bars = this.#peaks.map((peak, at) => [at + 0.5, Math.max(Math.sqrt(peak), 0.01).toFixed(2)]);
    this.#picture.setAttribute("viewBox", `0 -1 ${Math.max(bars.length, FEWEST_BARS)} 2`);
    this.#picture.querySelector("path").setAttribute("d", bars.map(([x, height]) => `M${x} -${height}V${height}`).join(""));
  }

  #point(bar) {
    this.#picture.querySelector("line").setAttribute("transform", `translate(${bar ?? -9})`);
    find("#level").value = meterValue(this.#peaks[bar] ?? 0);
  }
}
