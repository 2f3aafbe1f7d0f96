// What is most worth filming next: missing signs, and sentences that teach new transitions.

import { Asker } from "../asking.js";
import { markCurrent, refill, write } from "../elements.js";
import { find } from "../notices.js";
import { tell } from "../outcome.js";
import { isSame, spelledOut, tile } from "./parts.js";

export class Plan {
  #session;
  #subject;
  #onPick;
  #news = find("#plan .news");
  #asker;
  #text = "";
  #signs = [];
  #sentences = [];
  #tiles = new Map();

  constructor(session, subject, onPick) {
    [this.#session, this.#subject, this.#onPick] = [session, subject, onPick];
    this.#asker = new Asker(this.#news, session);
    find("#plan form").onsubmit = (event) => {
      event.preventDefault();
      const [text, limit] = [find("#plan-text").value.trim(), session.limits.plan_characters];
      if ([...text].length > limit) return tell(this.#news, session.words.tooLong(limit), true);
      this.#text = text;
      this.load();
    };
    this.#show();
  }

  async load() {
    const { words } = this.#session;
    tell(this.#news, words.planning);
    const plan = await this.#asker.ask("plan", { json: { text: this.#text } });
    if (!plan) return;
    this.#signs = plan.signs.map(({ gloss, label, count, shown_as: shownAs }) => ({
      glosses: [gloss],
      name: label || gloss,
      meaning: label.toLowerCase() === gloss.toLowerCase() ? "" : label,
      note: `${words.timesUsed(count)} · ${words.shownAs[shownAs]}`,
    }));
    this.#sentences = plan.sentences.map(({ glosses, text, is_expansion: isMadeUp }) => ({
      glosses,
      text: isMadeUp ? "" : text, // its words would not match, and would be learnt as if they did
      isSentence: true,
      name: spelledOut(glosses),
      note: isMadeUp ? words.madeUp : text,
    }));
    const isEmpty = !plan.signs.length && !plan.sentences.length && !plan.coverage;
    tell(this.#news, isEmpty ? words.noPlan : words.planSummary(words.planSources[plan.source], Math.floor(plan.coverage * 100), plan.signs.length));
    this.#show();
    const isUntouched = !this.#subject.value.glosses.length && !find("#subject").matches(":focus-within");
    if (isUntouched && this.#signs.length) this.#subject.value = this.#signs[0];
  }

  // The item after `subject`, or the first of its kind if it is not in the plan.
  after(subject) {
    const items = subject.isSentence ? this.#sentences : this.#signs;
    const next = items[(items.findIndex((item) => isSame(item, subject)) + 1) % items.length];
    return next && !isSame(next, subject) ? next : { glosses: [], isSentence: subject.isSentence };
  }

  // `used` are the glosses that now have a sign. The plan is not made again, so that its order stays put and nobody waits.
  tick(filmed, used) {
    const count = this.#signs.length;
    this.#signs = this.#signs.filter(({ glosses }) => !used.includes(glosses[0]));
    this.#sentences = this.#sentences.filter((item) => !isSame(item, filmed));
    this.#show();
    if (count === this.#signs.length) return;
    if (this.#signs.length) tell(this.#news, this.#session.words.signsLeft(this.#signs.length));
    else this.load();
  }

  mark() {
    const subject = this.#subject.value;
    for (const [item, made] of this.#tiles) markCurrent(made.firstChild, isSame(item, subject));
    find("#skip").hidden = !this.after(subject).glosses.length;
  }

  #show() {
    const pair = (item) => [item, tile(this.#session, item.name, item.note, () => this.#onPick(item))];
    this.#tiles = new Map([...this.#signs, ...this.#sentences].map(pair));
    const tiles = (items) => items.map((item) => this.#tiles.get(item));
    refill(find("#planned-signs"), tiles(this.#signs));
    refill(find("#planned-sentences"), tiles(this.#sentences));
    find("#plan-sentences").hidden = !this.#sentences.length;
    write(find("#plan-sentences summary"), this.#session.words.plannedSentences(this.#sentences.length));
    this.mark();
  }
}
