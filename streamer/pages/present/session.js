// What the page's parts have in common: the room, its settings and status, and the words in use.

import { request, stayConnected } from "../connection.js";
import { wordsFor } from "../language.js";
import { explain } from "../notices.js";
import * as wording from "./wording.js";

// Its events are "settings" (which may bring other words), "status", "restart", "changing" and
// "changed" (around a change of language), "sentence" (a whole caption), "reset" (the captions were
// deleted), "feedback" and "error".
export class Session {
  status = null; // null while disconnected
  #listeners = new Map();
  #changes = Promise.resolve();

  constructor(secret, room, settings) {
    Object.assign(this, { secret, room, settings });
    this.words = wordsFor(settings.language, wording);
  }

  on(types, listener) {
    for (const type of types.split(" ")) this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  // Gives a promise of all that the listeners do.
  tell(type, detail) {
    return Promise.all((this.#listeners.get(type) ?? []).map((listener) => listener(detail)));
  }

  request(path, options) {
    return request(path, { secret: this.secret, ...options });
  }

  async ask(path, options) {
    return (await this.request(path, options)).json();
  }

  // One at a time, so that the last choice made is the one that stands.
  change(json) {
    const change = this.#changes.then(async () => {
      if (json.language) await this.tell("changing");
      try {
        this.settle(await this.ask("settings", { method: "PATCH", json }));
      } finally {
        if (json.language) this.tell("changed");
      }
    });
    this.#changes = change.catch(() => {});
    return change;
  }

  // Takes the room's description from whichever socket has it first.
  meet(room) {
    const hasRestarted = room.stream !== this.room.stream;
    this.room = room;
    if (hasRestarted) this.tell("restart");
    this.#changes = this.#changes.then(() => this.ask("settings").then((now) => this.settle(now), console.warn));
  }

  // Ends only by throwing InvalidLink.
  connect(path, handlers) {
    const onReturn = (room) => this.meet(room);
    return stayConnected(`${path}?secret=${encodeURIComponent(this.secret)}`, { onReturn, ...handlers });
  }

  follow() {
    return this.connect("status", {
      onMessage: (message) => {
        if (message.type === "status") this.status = message;
        if (!("passing" in message)) this.tell(message.type, message);
      },
      onClose: () => this.tell("status", (this.status = null)),
    });
  }

  explain(error) {
    return explain(error, this.words);
  }

  settle(settings) {
    this.settings = settings;
    this.words = wordsFor(settings.language, wording);
    this.tell("settings");
  }
}
