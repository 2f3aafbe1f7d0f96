// A recording inside a sentence, as rooms would show it once it is kept.

import { find } from "../notices.js";
import { onTextEntered } from "../textbox.js";
import { signsAmong, spelledOut, tile } from "./parts.js";
import { playerIn } from "./players.js";

export class Trying {
  #session;
  #prepare;
  #player;
  #asked = 0;

  // `prepare` gives the recording's id once the server has all its changes, or nothing.
  constructor(session, prepare) {
    [this.#session, this.#prepare] = [session, prepare];
    this.#player = playerIn("trying-player", session);
    onTextEntered(find("#trying form"), (text) => void this.#play({ text }, text));
  }

  // What is on screen no longer shows the recording as it is.
  clear() {
    this.#player.clear();
    find("#trying-player").hidden = true;
  }

  // With no examples, a sentence can still be typed.
  async offer(gloss) {
    const [list, asked] = [find("#trying ul"), ++this.#asked];
    list.replaceChildren();
    const { sentences } = await this.#session.ask("examples", { method: "POST", json: { gloss } }).catch(() => ({ sentences: [] }));
    const item = ({ text, glosses }) => tile(this.#session, `▶ ${spelledOut(glosses)}`, text, () => this.#play({ glosses }, text));
    if (asked === this.#asked) list.replaceChildren(...sentences.map(item));
  }

  async #play(sentence, caption) {
    const recording = await this.#prepare();
    if (!recording) return;
    const signs = signsAmong(sentence.glosses ?? []).map((label) => ({ label }));
    find("#trying-player").hidden = false;
    this.#player.reveal();
    await this.#player.show({ path: "preview", json: { ...sentence, recording }, caption, signs });
  }
}
