// Runs on the audio thread, which goes on in a hidden tab.

const BLOCK_SECONDS = 0.03;

registerProcessor(
  "pcm",
  class extends AudioWorkletProcessor {
    #block = new Int16Array(Math.round(sampleRate * BLOCK_SECONDS));
    #filled = 0;
    #peak = 0;

    process([[samples = []]]) {
      for (const sample of samples) {
        const clipped = Math.max(-1, Math.min(1, sample));
        this.#peak = Math.max(this.#peak, Math.abs(clipped));
        this.#block[this.#filled++] = clipped * 32767;
        if (this.#filled < this.#block.length) continue;
        this.port.postMessage({ pcm: this.#block.buffer, peak: this.#peak });
        this.#filled = this.#peak = 0;
      }
      return true;
    }
  },
);
