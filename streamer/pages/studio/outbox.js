// Every take from the camera or the microphone goes through here, and stays until the server has it.

import { confirmed } from "../confirm.js";
import { saveAs } from "../download.js";
import { element, refill } from "../elements.js";
import { find } from "../notices.js";
import { button, fileName, row, warnBeforeLeaving, when } from "./parts.js";
import { shelve, shelved, unshelve } from "./shelf.js";
import { wavOf } from "./wav.js";

const MAX_UNSENT = 20; // then nothing more is recorded, and nothing is dropped

export class Outbox {
  #session;
  #items;

  static async open(session) {
    const fault = session.words.leftOver;
    return new Outbox(session, (await shelved()).map((item) => ({ ...item, fault, isShelved: true })));
  }

  constructor(session, items) {
    this.#session = session;
    this.#items = new Set(items);
    warnBeforeLeaving(() => this.#items.size);
    this.#show();
  }

  // Call it before recording.
  checkRoom() {
    if (this.#items.size >= MAX_UNSENT) throw new Error(this.#session.words.outboxFull(MAX_UNSENT));
  }

  // A take has its `name`, `path` and `blob`, and if it is sound, its `rate`. Gives the server's
  // reply, or throws once the take is listed as unsent.
  async send(take, onProgress) {
    const time = Date.now();
    const item = { ...take, time, key: `${time} ${Math.random()}`, language: this.#session.language };
    this.#items.add(item);
    item.isShelved = await shelve(item);
    const reply = await this.#deliver(item, onProgress);
    if (!reply) throw new Error(`${item.fault} ${this.#session.words.seeUnsent}`);
    return reply;
  }

  async #deliver(item, onProgress) {
    item.isSending = true;
    this.#show();
    try {
      const reply = await this.#session.upload(item.path, item.blob, { language: item.language, onProgress });
      await this.#drop(item);
      return reply;
    } catch (error) {
      Object.assign(item, { fault: this.#session.explain(error), isSending: false });
      this.#show();
      return null;
    }
  }

  async #drop(item) {
    await unshelve(item.key);
    this.#items.delete(item);
    this.#show();
  }

  #rowFor(item) {
    const session = this.#session;
    const { words } = session;
    const retry = async () => {
      const reply = !item.isSending && (await this.#deliver(item));
      if (reply && item.language === session.language) session.tell(item.rate ? "enrolled" : "arrived", reply);
    };
    const download = () => {
      const file = item.rate ? wavOf(item.blob, item.rate) : item.blob;
      saveAs(file, fileName(item.name, file));
    };
    const discard = async () => (await confirmed(words.discardQuestion(item.name), words.discard, words)) && this.#drop(item);
    const made = row(
      session,
      item.name,
      when(item.time, words),
      button(words.retry, retry, { className: "main", ariaDisabled: Boolean(item.isSending) }),
      button(words.downloadFile, download),
      button(words.discard, discard),
    );
    const safety = item.isShelved ? words.safeHere : words.notSafeHere;
    made.firstChild.append(element("small", { className: "problem" }, item.isSending ? words.sending : `${item.fault} ${safety}`));
    return made;
  }

  #show() {
    const failed = [...this.#items].filter((item) => item.fault);
    refill(find("#unsent ul"), failed.map((item) => this.#rowFor(item)), find("[role=tab][aria-selected=true]"));
    find("#unsent").hidden = !failed.length;
  }
}
