// A recording that is being mended. Its changes go to the server in order, a moment after they are made.

const QUIET_MS = 800; // a run of key presses is one change

export class Edits {
  #session;
  #onSaved;
  #timer;
  #made = 0;
  #saved = 0;
  #sending = Promise.resolve();

  // `onSaved` gets the error, if there was one.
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
    this.#timer = setTimeout(() => this.report(), QUIET_MS);
  }

  // Saves, tells `onSaved`, and gives whether it worked.
  async report() {
    const error = await this.save().catch((failure) => failure);
    this.#onSaved(error);
    return !error;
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
