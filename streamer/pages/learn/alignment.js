// How the words became signs: two lists with lines between them. Each item says in text what its
// lines show, for a screen reader.

import { element, markCurrent } from "../elements.js";
import { find } from "../notices.js";
import { sourceOf } from "../sign-names.js";

const kindOf = (marker) => (marker.wh ? "wh" : marker.kind);

export class Alignment {
  #words;
  #spoken;
  #onChosen;
  #links = []; // a word's item, a sign's position and button, and the line between them

  constructor(words, spoken, onChosen) {
    [this.#words, this.#spoken, this.#onChosen] = [words, spoken, onChosen];
    const observer = new ResizeObserver(() => this.#draw());
    for (const list of ["#words", "#signs"]) observer.observe(find(list));
  }

  show(translation) {
    const items = translation.words.map((word) => this.#wordItem(word, translation));
    const buttons = translation.signs.map((_, position) => this.#signButton(position, translation));
    this.#links = translation.words.flatMap((word, at) =>
      word.signs.map((position) => {
        const line = document.createElementNS("http://www.w3.org/2000/svg", "path");
        return { item: items[at], position, button: buttons[position], line };
      }),
    );
    find("#words").replaceChildren(...items);
    find("#signs").replaceChildren(...buttons.map((button) => element("li", {}, button)));
    find("#links").replaceChildren(...this.#links.map(({ line }) => line));
    find("#notes").replaceChildren(...this.#notes(translation));
    find("#mapping").hidden = false;
    this.#draw();
  }

  hide() {
    find("#mapping").hidden = true;
  }

  mark(current) {
    find("#signs").querySelectorAll("button").forEach((button, at) => markCurrent(button, at === current));
    const lit = this.#links.filter(({ position }) => position === current);
    for (const link of this.#links) {
      link.line.classList.toggle("current", lit.includes(link));
      markCurrent(link.item, lit.some(({ item }) => item === link.item));
    }
  }

  #wordItem(word, { signs }) {
    const words = this.#words;
    const labels = word.signs.map((position) => signs[position].label);
    return element(
      "li",
      { className: labels.length ? "" : "left-out" },
      element("b", { lang: this.#spoken }, word.text),
      labels.length ? element("span", { className: "unseen" }, words.signedAs(labels)) : element("small", {}, words.leftOut),
      word.approved && element("small", {}, words.approved),
    );
  }

  #signButton(position, translation) {
    const words = this.#words;
    const sign = translation.signs[position];
    const origins = translation.words.filter((word) => word.signs.includes(position)).map((word) => word.text);
    const markers = translation.markers.filter(({ first, last }) => first <= position && position <= last);
    return element(
      "button",
      { type: "button", onclick: () => this.#onChosen(position) },
      element("b", { lang: this.#spoken }, sign.label),
      ...[...new Set(markers.map(kindOf))].flatMap((kind) => [" ", this.#badge(kind)]),
      element("small", {}, sourceOf(sign, words)),
      origins.length ? element("span", { className: "unseen" }, words.standsFor(origins)) : element("small", {}, words.added),
    );
  }

  #notes(translation) {
    const words = this.#words;
    const kinds = new Set(translation.markers.map(kindOf));
    const notes = [...kinds].map((kind) => [this.#badge(kind), " ", words.markers[kind].note]);
    if (translation.words.some((word) => !word.signs.length)) notes.push([words.leftOutNote]);
    if (translation.words.some((word) => word.approved)) notes.push([words.approvedNote]);
    return notes.map((note) => element("li", {}, ...note));
  }

  #badge(kind) {
    return element("span", { className: "marker" }, this.#words.markers[kind].name);
  }

  #draw() {
    const { top, width } = find("#links").getBoundingClientRect();
    const middle = (box) => box.top + box.height / 2 - top;
    const ends = this.#links.map(({ item, button }) => [item, button].map((each) => middle(each.getBoundingClientRect())));
    ends.forEach(([from, to], at) => {
      this.#links[at].line.setAttribute("d", `M0 ${from}C${width / 2} ${from} ${width / 2} ${to} ${width} ${to}`);
    });
  }
}
