// A row of glosses to change, add to and put in order: by dragging, with buttons, or with Alt and an arrow.

import { element, markCurrent, write } from "../elements.js";
import { isComposing } from "../textbox.js";
import { followDrag } from "./dragging.js";
import { PAUSE, button } from "./parts.js";

const WIDE = /[\u2e80-\uffff]/g; // these take two letters' room

export class GlossEditor {
  #session;
  #onChange;
  #list;
  #said = element("p", { className: "unseen", role: "status" });
  #tools;
  #chosen = null;

  constructor(root, session, { hasPauses, onChange }) {
    const { words } = session;
    [this.#session, this.#onChange] = [session, onChange];
    this.#list = element("ol", { ariaLabel: words.glosses });
    this.#tools = [button(words.earlier, () => this.#shift(-1)), button(words.afterwards, () => this.#shift(1)), button(words.takeOut, () => this.#remove())];
    const adding = [button(words.addSign, () => this.#add("")), hasPauses && button(words.addPause, () => this.#add(PAUSE))];
    const help = element("p", { className: "help" }, words.editorHelp);
    root.replaceChildren(this.#list, element("div", { className: "row" }, ...this.#tools, ...adding), help, this.#said);
    this.value = [];
  }

  get value() {
    return this.#items.map((item) => item.dataset.gloss.trim()).filter(Boolean);
  }

  set value(glosses) {
    this.#list.replaceChildren(...(glosses.length ? glosses : [""]).map((gloss) => this.#item(gloss)));
    this.#choose(this.#items[0]);
  }

  get #items() {
    return [...this.#list.children];
  }

  #item(gloss) {
    const { words, spoken } = this.#session;
    const isPause = gloss === PAUSE;
    const box = element("input", { type: "text", autocomplete: "off", readOnly: isPause, lang: isPause ? words.lang : spoken });
    const grip = element("span", { className: "grip", ariaHidden: "true" });
    const item = element("li", { className: isPause ? "pause" : "" }, grip, box);
    const follow = () => {
      item.dataset.gloss = isPause ? PAUSE : box.value;
      box.style.width = `${Math.max(box.value.replace(WIDE, "mm").length, 2) * 1.1 + 1.5}ch`;
    };
    box.value = isPause ? words.aPause : gloss;
    follow();
    box.oninput = () => {
      follow();
      this.#onChange?.();
    };
    box.onfocus = () => this.#choose(item);
    box.onkeydown = (event) => {
      if (isComposing(event)) return;
      const step = event.altKey && { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (step) this.#shift(step);
      else if (event.key === "Enter") this.#add("");
      else return;
      event.preventDefault();
    };
    grip.onpointerdown = (press) => this.#drag(press, item);
    return item;
  }

  #drag(press, item) {
    this.#choose(item);
    item.classList.add("dragged");
    let passed = null; // a wide neighbour may still be under the pointer after the swap
    const onMove = ({ clientX, clientY }) => {
      const over = document.elementFromPoint(clientX, clientY)?.closest("li");
      if (over !== passed && over !== item && this.#items.includes(over)) this.#moveTo(this.#items.indexOf(over));
      passed = over;
    };
    followDrag(press, onMove, () => item.classList.remove("dragged"));
  }

  #shift(step) {
    const place = this.#items.indexOf(this.#chosen) + step;
    if (this.#items[place]) this.#moveTo(place);
  }

  // The others move around it, so that it keeps the focus and the finger.
  #moveTo(place) {
    const [item, items] = [this.#chosen, this.#items];
    const from = items.indexOf(item);
    if (place > from) item.before(...items.slice(from + 1, place + 1));
    else item.after(...items.slice(place, from));
    write(this.#said, this.#session.words.movedTo(item.lastChild.value, place + 1, items.length));
    this.#choose(item);
    this.#onChange?.();
  }

  #add(gloss) {
    const item = this.#item(gloss);
    this.#chosen.after(item);
    item.lastChild.focus();
    this.#choose(item);
    this.#onChange?.();
  }

  #remove() {
    const item = this.#chosen;
    const next = item.nextSibling ?? item.previousSibling ?? this.#list.appendChild(this.#item(""));
    item.remove();
    write(this.#said, this.#session.words.takenOut(item.lastChild.value));
    this.#choose(next);
    this.#onChange?.();
  }

  #choose(chosen) {
    this.#chosen = chosen;
    for (const [at, item] of this.#items.entries()) {
      markCurrent(item, item === chosen);
      item.lastChild.ariaLabel = this.#session.words.signNumber(at + 1);
    }
    this.#tools[0].ariaDisabled = !chosen.previousSibling;
    this.#tools[1].ariaDisabled = !chosen.nextSibling;
  }
}
