// The language that is being taught, the state of its studio, and the way to it.

import { ROOM, Refusal, bearer } from "../connection.js";
import { languageTag, wordsFor } from "../language.js";
import { SecretSession } from "../session.js";
import * as wording from "./wording.js";

// Its events are "overview" (new counts), "undone", "tab" (its name), "arrived" and "enrolled" (a
// retry has worked), and what one tab asks of another: "film" (a subject) and "open" (a recording).
export class Session extends SecretSession {
  overview = null;
  tab = null;
  #asked = 0;

  constructor(secret, { languages, language: roomLanguage, limits }) {
    super(secret);
    const wanted = new URLSearchParams(location.search).get("for");
    const language = languages.includes(wanted) ? wanted : roomLanguage;
    Object.assign(this, { languages, language, roomLanguage, limits });
    this.words = wordsFor(roomLanguage, wording);
    this.spoken = languageTag(language);
  }

  // A path with no leading slash lies under the language's own address.
  address(path, language = this.language) {
    return path.startsWith("/") ? path : [`${ROOM}/studio`, language, path].filter(Boolean).join("/");
  }

  request(path, options) {
    return super.request(this.address(path), options);
  }

  // A request that Undo may then take back.
  async change(path, method, json) {
    const reply = await this.request(path, { method, json });
    const answer = await reply.json().catch(() => null);
    await this.refresh();
    return answer;
  }

  // As `change`, for a file. Only XMLHttpRequest reports how much of it has gone.
  async upload(path, blob, { language, onProgress } = {}) {
    const sending = new XMLHttpRequest();
    sending.open("POST", this.address(path, language));
    sending.setRequestHeader("Authorization", bearer(this.secret));
    sending.responseType = "json";
    sending.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    await new Promise((resolve) => {
      sending.onloadend = resolve;
      sending.send(blob);
    });
    const { status, statusText, response } = sending;
    if (status >= 300 || !response) throw new Refusal(response?.message ?? statusText, status);
    await this.refresh();
    return response;
  }

  // A failure leaves the old counts, and the server refuses an Undo that is out of date.
  async refresh() {
    const asked = ++this.#asked;
    const overview = await this.ask("").catch(() => this.overview);
    if (asked === this.#asked) this.tell("overview", (this.overview = overview));
  }

  explain(error) {
    const { words } = this;
    const isKnown = words.reasons.some(([pattern]) => pattern.test(error.message));
    return words[error.word] ?? ((!isKnown && words.statuses[error.status]) || super.explain(error));
  }
}
