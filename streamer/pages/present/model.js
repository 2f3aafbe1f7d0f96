// The speech model: loading it when it is wanted, asking before a download, progress and failure.

import { pause } from "../connection.js";
import { write } from "../elements.js";
import { find, notify } from "../notices.js";

export class SpeechModel {
  #session;
  #wish = [];
  #needsDownload = null; // null until the server has said, about the model that is now unloaded
  #isAsking = false;

  constructor(session) {
    this.#session = session;
    session.on("settings", () => (this.#needsDownload = null));
    find("#model button").onclick = () => {
      find("#listen").focus(); // this button is about to go
      session.ask("speech", { method: "POST" }).catch((error) => notify(session.explain(error)));
    };
  }

  // Call it whenever the status changes. `isAwaited` is for a microphone that cannot begin without it.
  show(isWanted, isAwaited) {
    const { status, words } = this.#session;
    const speech = status?.speech;
    this.#wish = [isWanted, isAwaited];
    if (speech !== "unloaded" || !isWanted) this.#needsDownload = null;
    else if (this.#needsDownload === null) this.#loadIfAtHand();

    const [job, share] = Object.entries(status?.progress ?? {})[0] ?? [];
    let [text, action] = ["", ""];
    if (speech === "failed") [text, action] = [words.speechFailed(this.#session.explain({ message: status.speech_fault })), words.retry];
    else if (speech === "loading" && job) text = job.startsWith("downloading") ? words.downloading : words.preparingOnce;
    else if (speech === "loading" && isAwaited) text = words.preparing;
    else if (this.#needsDownload) [text, action] = [words.needsDownload(status.language === "en"), words.download];

    const [bar, button] = ["#model progress", "#model button"].map(find);
    find("#model").hidden = !text;
    write(find("#model p"), text);
    write(button, action);
    button.hidden = !action;
    bar.hidden = Boolean(action);
    if (job) bar.value = share;
    else bar.removeAttribute("value");
  }

  async #loadIfAtHand() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      const { needs_download: needsDownload } = await this.#session.ask("speech");
      if (!needsDownload) await this.#session.ask("speech", { method: "POST" });
      this.#needsDownload = needsDownload;
    } catch {
      await pause();
    }
    this.#isAsking = false;
    this.show(...this.#wish);
  }
}
