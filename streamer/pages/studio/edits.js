// A recording that is being mended. Its changes go to the server in order, a moment after they are made.

const QUIET_MS = 800; // a run of key presses is one change

export class Edits {
  #session;
  #onSaved;
  #timer;
  #made = 0;
  #saved = 0;
  #sending = Promise.resolve();

  // `onSaved` gets the error, if a change that was sent by itself failed.
  constructor(session, recording, onSaved) {
    [this.#session, this.recording, this.#onSaved] = [session, recording, onSaved];
  }

  get isUnsaved() {
    return this.#saved < this.#made;
  }

  note() {
    this.#made++;
    clearTimeout(this.#timer);
  }

  saveSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save().then(this.#onSaved, this.#onSaved), QUIET_MS);
  }

  // With a `state`, the recording is also moved there.
  save(state) {
    clearTimeout(this.#timer);
    const saving = this.#sending.then(() => this.#send(state));
    this.#sending = saving.catch(() => {});
    return saving;
  }

  // What could not be saved is given up.
  async abandon() {
    await this.save().catch(() => {});
    this.#saved = this.#made;
  }

  async #send(state) {
    if (!state && !this.isUnsaved) return;
    const [made, { recording }] = [this.#made, this];
    const { text, aliases, signs } = recording;
    const reply = await this.#session.change(`recordings/${recording.id}`, "PATCH", { state, ...(this.isUnsaved && { text, aliases, signs }) });
    this.#saved = made;
    Object.assign(recording, { state: reply.state, is_guess: reply.is_guess });
    for (const [at, sign] of signs.entries()) sign.problems = reply.signs[at].problems;
  }
}
