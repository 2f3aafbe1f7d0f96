// Looking at a recording, and mending it: its boundaries, its names, and which of its signs are used.

import { element, markCurrent, write } from "../elements.js";
import { find } from "../notices.js";
import { showOutcome } from "../outcome.js";
import { Edits } from "./edits.js";
import { button, namesIn, problemsOf, spelledOut, warnBeforeLeaving } from "./parts.js";
import { playerIn } from "./players.js";
import { Timeline, frameAt } from "./timeline.js";
import { Trying } from "./trying.js";

export class Draft {
  edits = null; // null while nothing is open
  #session;
  #panel = find("#deciding");
  #player;
  #timeline;
  #trying;
  #chosen = null;

  constructor(session) {
    this.#session = session;
    this.#player = playerIn("draft-player", session);
    this.#timeline = new Timeline(session, {
      onSeek: (frame) => this.#player.stepTo(frame),
      onChoose: (position) => this.#choose(position),
      onMove: () => this.#changed(),
      onSettle: () => this.edits?.saveSoon(),
    });
    this.#trying = new Trying(session, async () => {
      const { edits } = this;
      return (await edits.report()) && edits.recording.id;
    });
    find("#draft-aliases input").onchange = ({ target }) => this.#set(this.edits.recording, { aliases: namesIn(target.value) });
    find("#draft-text input").onchange = ({ target }) => this.#set(this.edits.recording, { text: target.value.trim() });
    warnBeforeLeaving(() => this.edits?.isUnsaved);
  }

  async show(recording) {
    const { signs, aliases, text, id } = recording;
    this.close();
    const edits = (this.edits = new Edits(this.#session, recording, (error) => edits === this.edits && this.#saved(error)));
    find("#draft-signs").replaceChildren(...signs.map((sign, position) => this.#rowFor(sign, position)));
    find("#draft-aliases").hidden = signs.length > 1;
    find("#draft-aliases input").value = aliases.join(", ");
    find("#draft-text").hidden = signs.length === 1 && !text;
    find("#draft-text input").value = text;
    this.#timeline.show(recording);
    this.#choose(0);
    this.#saved();
    const onFrame = (frame) => this.#timeline.showFrame(frame);
    await this.#player.show({ path: `recordings/${id}/video`, method: "GET", onFrame });
  }

  close() {
    this.edits?.abandon();
    this.edits = this.#chosen = null;
    this.#player.clear("");
    this.#trying.clear();
  }

  #rowFor(sign, position) {
    const { words, spoken, limits } = this.#session;
    const name = words.signNumber(position + 1);
    const box = element("input", { type: "text", value: sign.gloss, lang: spoken, ariaLabel: name, autocomplete: "off", maxLength: limits.gloss_characters });
    box.onchange = () => {
      box.value = box.value.trim() || sign.gloss;
      this.#set(sign, { gloss: box.value });
      this.#trying.offer(sign.gloss);
    };
    const use = element("input", { type: "checkbox", checked: sign.is_used, ariaDescription: name, onchange: () => this.#set(sign, { is_used: use.checked }) });
    const isAlone = this.edits.recording.signs.length === 1;
    const play = button(isAlone ? "▶" : `▶ ${position + 1}`, () => this.#play(position), { ariaLabel: words.playSign(position + 1) });
    const row = element("li", {}, play, box, !isAlone && element("label", { className: "row" }, use, words.useSign), element("p", { className: "problem" }));
    row.addEventListener("focusin", () => this.#choose(position));
    return row;
  }

  #play(position) {
    this.#choose(position);
    this.#player.setSpans(this.edits.recording.signs.map(({ start, end }) => [frameAt(start), frameAt(end)]));
    this.#player.reveal();
    this.#player.playSign(position);
  }

  #choose(position) {
    if (position === this.#chosen) return;
    this.#chosen = position;
    this.#timeline.choose(position);
    for (const [at, row] of [...find("#draft-signs").children].entries()) markCurrent(row, at === position);
    this.#trying.offer(this.edits.recording.signs[position].gloss);
  }

  #set(target, fields) {
    Object.assign(target, fields);
    this.#changed();
    this.#timeline.draw();
    this.edits.saveSoon();
  }

  #changed() {
    this.edits.note();
    this.#trying.clear();
  }

  #saved(error) {
    const { words } = this.#session;
    const { signs, state, seconds, is_guess: isGuess } = this.edits.recording;
    write(find("#draft-title"), words.draftTitle(spelledOut(signs.map(({ gloss }) => gloss))));
    const isReplacing = state === "draft" && this.edits.recording.replaces_all;
    write(find("#draft-state"), isReplacing ? words.replacingAll : words.states[state]);
    write(find("#keep"), state === "kept" ? words.done : words.keep);
    find("#guess").hidden = !isGuess || signs.length === 1;
    // A take that stops by itself may well stop too soon, and half a sign may be another sign.
    find("#cut-off").hidden = isGuess || (frameAt(signs[0].start) > 0 && frameAt(signs.at(-1).end) < frameAt(seconds));
    find("#withdraw").hidden = state !== "kept";
    find("#leave").hidden = state === "kept";
    find("#discard").hidden = state === "deleted";
    for (const [at, sign] of signs.entries()) write(find("#draft-signs").children[at].lastChild, problemsOf([sign], words));
    showOutcome(this.#panel, error ? `${words.notSaved} ${this.#session.explain(error)}` : "", Boolean(error));
  }
}
