// The level meter, and a hint when the microphone hears nothing or too much.

import { write } from "../elements.js";
import { CLIPPED, SOUND, meterValue } from "../microphone.js";
import { find } from "../notices.js";

const TICK_MS = 100;
const FIRST_SILENCE_MS = 6000;
const LATER_SILENCE_MS = 60000; // once it has been heard to work, a pause is only a pause
const CLIPS = 3; // so that one knock on the desk is no reason for a hint
const CLIPS_WITHIN_MS = 6000;

export class Level {
  #session;
  #timer = null;
  #latest = 0;
  #peak = 0;
  #silentAt = 0;
  #clips = [];

  constructor(session) {
    this.#session = session;
  }

  take(peak) {
    this.#latest = peak;
    this.#peak = Math.max(this.#peak, peak);
  }

  setActive(isActive) {
    if (isActive === Boolean(this.#timer)) return;
    clearInterval(this.#timer);
    this.#timer = isActive ? setInterval(() => this.#tick(), TICK_MS) : null;
    this.#silentAt = performance.now() + FIRST_SILENCE_MS;
    this.#latest = this.#peak = find("#level").value = 0;
    this.#clips = [];
    find("#level").hidden = !isActive;
    write(find("#level-hint"), "");
  }

  #tick() {
    const [now, peak, { words }] = [performance.now(), this.#peak, this.#session];
    this.#peak = this.#latest;
    if (peak >= SOUND) this.#silentAt = now + LATER_SILENCE_MS;
    if (peak >= CLIPPED) this.#clips = [now, ...this.#clips].slice(0, CLIPS);
    const clips = now - this.#clips[CLIPS - 1] < CLIPS_WITHIN_MS;
    find("#level").value = meterValue(peak);
    write(find("#level-hint"), clips ? words.tooLoud : now > this.#silentAt ? words.nothingHeard : "");
  }
}
