// The microphone of the computer that runs Handcast. The room's status is the truth about it.

export class ServerMicrophone {
  #session;
  #onChange;
  #known = null; // its last status, which outlasts the connection
  #waiting = null; // the change to ask for once speech is ready
  #isAsking = false;
  #wasStopped = false;
  #requests = Promise.resolve(); // one at a time, in order

  // `onChange` gets the error if a request was refused.
  constructor(session, onChange) {
    this.#session = session;
    this.#onChange = onChange;
    session.on("status", (status) => status && (this.#known = status.microphone));
    // A restart must neither end it nor, through --mic, undo a mute or a stop.
    session.on("restart", () => {
      if (this.#resumeLater() ? this.isMuted : this.#wasStopped) this.#ask({ device: null });
    });
    // Left on, it would begin the other language's download unasked.
    session.on("changing", () => this.#resumeLater() && this.#ask({ device: null }));
  }

  get status() {
    return this.#known;
  }

  get isWaiting() {
    return Boolean(this.#waiting);
  }

  get isOn() {
    return Boolean(this.#known || this.#waiting);
  }

  get isMuted() {
    return (this.#waiting ?? this.#known).muted;
  }

  start(device, muted) {
    this.#waiting = { device, muted };
    this.#wasStopped = false;
  }

  stop() {
    this.#waiting = null;
    if (!this.#known && !this.#isAsking) return;
    this.#wasStopped = true;
    this.#ask({ device: null });
  }

  setMuted(muted) {
    if (this.#waiting) this.#waiting.muted = muted;
    if (this.#known || this.#isAsking) this.#ask({ muted });
  }

  async speechIsReady() {
    const change = this.#waiting;
    if (!change || this.#isAsking) return;
    this.#isAsking = true;
    await this.#ask(change);
    if (this.#waiting === change) this.#waiting = null;
    this.#isAsking = false;
    this.#onChange();
  }

  #resumeLater() {
    if (this.#known) this.#waiting ??= { device: this.#known.device, muted: this.#known.muted };
    return this.#known;
  }

  #ask(json) {
    const ask = () => this.#session.ask("microphone", { method: "PATCH", json }).catch(this.#onChange);
    return (this.#requests = this.#requests.then(ask));
  }
}
