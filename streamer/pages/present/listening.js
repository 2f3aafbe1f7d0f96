// Turning the microphone on and off, and saying truly whether the teacher is being heard.

import { write } from "../elements.js";
import { MicrophoneFault, canUseMicrophone } from "../microphone.js";
import { find, notify } from "../notices.js";
import { speakInto } from "../speaking.js";
import { Devices } from "./devices.js";
import { Level } from "./level.js";
import { SpeechModel } from "./model.js";
import { ServerMicrophone } from "./server-microphone.js";

export class Listening {
  #session;
  #devices;
  #level;
  #model;
  #server;
  #own = null; // this browser's: `{ muted, flows }`, and its `source` once that is open
  #fault = null; // gives the text, in the words then in use
  #isChanging = false;
  #hearsIn = null; // the language that was ready; a new glossary loads while the old one listens

  constructor(session) {
    this.#session = session;
    this.#level = new Level(session);
    this.#model = new SpeechModel(session);
    this.#devices = new Devices(session, () => this.#switch());
    this.#server = new ServerMicrophone(session, (error) => this.#complain(error));
    session.on("error", (error) => this.#complain(error));
    session.on("changing", () => (this.#isChanging = true));
    session.on("changed", () => (this.#isChanging = false));
    session.on("restart", () => (this.#hearsIn = null));
    session.on("status settings changing changed", () => this.#update());
    find("#listen").onclick = () => (this.#isOn ? this.#stop() : this.#start(false));
    find("#mute").onclick = () => this.#setMuted(!this.#isMuted);
  }

  // Lets go of this browser's microphone.
  release() {
    this.#own?.source?.close();
    this.#own = this.#hearsIn = null;
  }

  get #isOn() {
    return Boolean(this.#own) || this.#server.isOn;
  }

  get #isMuted() {
    return this.#isOn && (this.#own?.muted ?? true) && (!this.#server.isOn || this.#server.isMuted);
  }

  #start(muted) {
    const { isServers, id } = this.#devices.chosen;
    this.#fault = null;
    if (isServers) this.#server.start(id, muted);
    else this.#open(id, muted);
    this.#update();
  }

  #turnOff() {
    this.release();
    this.#server.stop();
    this.#fault = null;
  }

  #stop() {
    this.#turnOff();
    this.#update();
  }

  #switch() {
    const [wasOn, wasMuted] = [this.#isOn, this.#isMuted];
    this.#turnOff();
    if (wasOn) this.#start(wasMuted);
    else this.#update();
  }

  #setMuted(muted) {
    if (this.#own) this.#own.muted = muted;
    this.#server.setMuted(muted);
    this.#update();
  }

  async #open(deviceId, muted) {
    const session = this.#session;
    const own = (this.#own = { muted, flows: true });
    const fail = (fault) => {
      if (this.#own !== own) return;
      this.release();
      this.#update(fault);
    };
    try {
      own.source = await speakInto(session.secret, {
        deviceId,
        muted,
        held: true,
        onLevel: (peak) => this.#level.take(peak),
        onFlow: (flows) => {
          own.flows = flows;
          this.#update();
        },
        onLost: () => fail(() => session.words.microphoneLost),
        onRefused: (message) => fail(() => (message ? session.explain({ message }) : session.words.invalid)),
      });
    } catch (error) {
      return fail(() => (error instanceof MicrophoneFault ? session.words[error.word] : session.explain(error)));
    }
    if (this.#own !== own) return own.source.close(); // stopped while the browser was asking
    this.#devices.look(); // they have names now
    this.#update();
  }

  // Why the server's microphone is off stays on the page. A lost connection has its own line.
  #complain(error) {
    if (error?.status === 0) notify(this.#session.explain(error));
    this.#update(error && error.status !== 0 ? () => this.#session.explain(error) : null);
  }

  #update(fault) {
    const { status, settings } = this.#session;
    const isCurrent = !this.#isChanging && status?.language === settings.language;
    const isReady = isCurrent && status.speech === "ready";
    this.#fault = fault ?? this.#fault;
    if (!isCurrent) this.#hearsIn = null;
    else if (isReady && this.#own) this.#hearsIn = status.language;
    this.#own?.source?.setMuted(this.#own.muted);
    this.#own?.source?.setHeld(!this.#hearsIn);
    if (isReady) this.#server.speechIsReady();
    if (!this.#own && this.#server.status) {
      if (!this.#server.isWaiting) this.#devices.adopt(this.#server.status);
      this.#level.take(this.#server.status.level);
    }
    this.#model.show(isCurrent && (Boolean(this.#own?.source) || this.#server.isOn), this.#state() === "waiting");
    this.#show();
  }

  #state() {
    const [own, server] = [this.#own, this.#server];
    if (!this.#isOn) return "off";
    if (this.#isMuted) return "muted";
    if (own && !own.source) return "asking";
    if (!this.#session.status) return "unheard";
    if (own ? !this.#hearsIn : server.isWaiting) return "waiting";
    if (own) return own.flows ? "on" : "unheard";
    return server.status.lost ? "lost" : "on";
  }

  #show() {
    const { words, settings } = this.#session;
    const state = this.#state();
    const isInsecure = !canUseMicrophone() && !this.#devices.chosen.isServers;
    const trouble = { lost: words.serverMicrophoneLost, unheard: this.#own && words.notReaching }[state];
    write(find("#microphone-fault"), this.#fault?.() || trouble || (isInsecure ? words.microphoneInsecure : ""));
    find("#secure").hidden = !(isInsecure && settings.page_url.startsWith("https:"));
    if (isInsecure) find("#secure a").href = settings.page_url;
    find("#listening").dataset.state = state;
    write(find("#microphone-state"), words.microphoneStates[state]);
    write(find("#listen"), this.#isOn ? words.stop : words.listen);
    find("#listen").classList.toggle("main", !this.#isOn);
    find("#mute").hidden = !this.#isOn;
    find("#mute").setAttribute("aria-pressed", this.#isMuted);
    this.#level.setActive(state === "on" || Boolean(this.#own?.source && !this.#isMuted));
  }
}
