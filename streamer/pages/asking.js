// Requests of which only the latest counts, and which wait their turn when the server is busy.

import { pause } from "./connection.js";
import { tell } from "./outcome.js";

export const BUSY = 503;
const ATTEMPTS = 25;
const WAIT_MS = 1750;

export class Asker {
  #line;
  #session;
  #latest = new AbortController();

  // Waiting and faults are told on `line`. The session has `words`, `request` and `explain`.
  constructor(line, session) {
    this.#line = line;
    this.#session = session;
  }

  // The server then drops the work too.
  cancel() {
    this.#latest.abort();
  }

  // Gives what `read` makes of the reply, or null after a fault or a newer request.
  // `faults` has the words for a status.
  async ask(path, { read = (reply) => reply.json(), faults = {}, ...options } = {}) {
    this.cancel();
    const session = this.#session;
    const { signal } = (this.#latest = new AbortController());
    for (let attempt = 1; ; attempt++) {
      try {
        const answer = await read(await session.request(path, { method: "POST", signal, ...options }));
        return signal.aborted ? null : answer;
      } catch (error) {
        if (signal.aborted) return null;
        if (error.status !== BUSY || attempt === ATTEMPTS) {
          tell(this.#line, faults[error.status] ?? session.explain(error), true);
          return null;
        }
      }
      tell(this.#line, session.words.queued);
      await pause(WAIT_MS);
    }
  }
}
