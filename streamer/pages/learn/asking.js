// Requests of which only the latest counts, and which wait their turn when the server is busy.

import { Refusal, pause, request } from "../connection.js";
import { tell } from "./parts.js";

const BUSY = 503;
const ATTEMPTS = 25;
const WAIT_MS = 1750;

export class Asker {
  #line;
  #words;
  #latest = new AbortController();

  // Waiting and faults are told on `line`.
  constructor(line, words) {
    this.#line = line;
    this.#words = words;
  }

  // The server then drops the work too.
  cancel() {
    this.#latest.abort();
  }

  // Gives what `read` makes of the reply, or null after a fault or a newer request.
  // `faults` has the words for a status.
  async ask(path, { read = (reply) => reply.json(), faults = {}, ...options }) {
    this.cancel();
    const { signal } = (this.#latest = new AbortController());
    for (let attempt = 1; ; attempt++) {
      try {
        const answer = await read(await request(`learn/${path}`, { method: "POST", signal, ...options }));
        return signal.aborted ? null : answer;
      } catch (error) {
        if (signal.aborted) return null;
        if (error.status !== BUSY || attempt === ATTEMPTS) {
          tell(this.#line, faults[error.status] ?? this.#usualWords(error), true);
          return null;
        }
      }
      tell(this.#line, this.#words.queued);
      await pause(WAIT_MS);
    }
  }

  #usualWords(error) {
    const words = this.#words;
    if (!(error instanceof Refusal)) return words.unreachable; // the reply broke off
    return { 0: words.unreachable, 404: words.invalid, [BUSY]: words.busy }[error.status] ?? words.failed;
  }
}
