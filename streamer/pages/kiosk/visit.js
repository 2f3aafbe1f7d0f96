// One visitor's time at the kiosk: keeping it alive, the warning before its end, and its end.

import { describe } from "../connection.js";
import { find, notify } from "../notices.js";

const STAY_EVERY_MS = 1000;

// Its events: "ended", with `keepsDrafts` in its detail, and "described", when `described` is new.
export class Visit extends EventTarget {
  #stage;
  #act;
  #words;
  #id;
  #stream;
  #stayedAt = -Infinity;
  #outage = null;

  constructor(stage, room, described, act, words) {
    super();
    this.described = described;
    this.#stage = stage;
    this.#act = act;
    this.#words = words;
    this.#id = room.visit;
    this.#stream = room.stream;
    stage.addEventListener("resetting", ({ detail }) => this.#warn(detail.seconds));
    stage.addEventListener("room", ({ detail }) => this.#rejoin(detail));
    stage.addEventListener("state", ({ detail }) => (detail === "live" ? this.#return() : this.#wait()));
    stage.addEventListener("reset", () => {
      this.#end();
      this.#describe();
    });
    for (const type of ["click", "keydown", "input"]) document.addEventListener(type, () => this.stay(), true);
  }

  stay() {
    if (find("#resetting").hidden && performance.now() - this.#stayedAt < STAY_EVERY_MS) return;
    this.#stayedAt = performance.now();
    this.#act("visitor", "stay", { quiet: true });
  }

  async #describe() {
    this.described = await describe("kiosk/visitor");
    this.#id = this.described.visit;
    this.#warn(this.described.resetting);
    this.dispatchEvent(new Event("described"));
  }

  #warn(seconds) {
    const banner = find("#resetting");
    if (seconds === null && banner.contains(document.activeElement)) find("main").focus();
    banner.hidden = seconds === null;
    banner.querySelector("p").textContent = seconds === null ? "" : this.#words.resetting(seconds);
  }

  // A server that is gone cannot end the visit, and nothing more can come of it.
  #wait() {
    this.#outage ??= setTimeout(() => {
      this.#outage = null;
      if (this.#hasDraft && performance.now() - this.#stayedAt < this.described.idle_seconds * 1000) this.#wait();
      else this.#endUntold();
    }, this.described.idle_seconds * 1000);
  }

  #return() {
    clearTimeout(this.#outage);
    this.#outage = null;
    this.#describe();
    if (this.#hasDraft) this.#act("visitor", "stay", { quiet: true }); // so that it is cleared in time
  }

  // After a restart the same visitor is probably still typing; after a missed reset, not.
  #rejoin({ visit, stream }) {
    if (visit !== this.#id) this.#endUntold(stream !== this.#stream);
    this.#id = visit;
    this.#stream = stream;
  }

  get #hasDraft() {
    return [...document.querySelectorAll("#reply input, #line input")].some((input) => input.value);
  }

  #endUntold(keepsDrafts = false) {
    this.#stage.clear();
    this.#end(keepsDrafts);
  }

  #end(keepsDrafts = false) {
    const hadFocus = find("main").contains(document.activeElement);
    this.#warn(null);
    this.#stayedAt = -Infinity;
    notify("");
    this.dispatchEvent(new CustomEvent("ended", { detail: { keepsDrafts } }));
    if (hadFocus && document.activeElement === document.body) find("main").focus();
  }
}
