// What the page's parts have in common: the room, its settings and status, and the words in use.

import { stayConnected } from "../connection.js";
import { wordsFor } from "../language.js";
import { SecretSession } from "../session.js";
import * as wording from "./wording.js";

// Its events are "settings" (which may bring other words), "status", "restart", "changing" and
// "changed" (around a change of language), "sentence" (a whole caption), "reset" (the captions were
// deleted), "feedback" and "error".
export class Session extends SecretSession {
  status = null; // null while disconnected
  #changes = Promise.resolve();

  constructor(secret, room, settings) {
    super(secret);
    Object.assign(this, { room, settings });
    this.words = wordsFor(settings.language, wording);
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

  settle(settings) {
    this.settings = settings;
    this.words = wordsFor(settings.language, wording);
    this.tell("settings");
  }
}
