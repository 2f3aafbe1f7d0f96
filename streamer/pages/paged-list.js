// A list that is searched as one types, and turned a page at a time.

import { Asker } from "./asking.js";
import { refill } from "./elements.js";
import { tell } from "./outcome.js";

const TYPING_MS = 250;

export class PagedList {
  #root;
  #source;
  #asker;
  #timer;
  shown = { page: 1, pages: 1 }; // the server's latest reply

  // `root` holds a search form, a line of `.news`, a `ul`, and a `.pager` with two buttons.
  // `source.ask(asker, query, page)` gives a reply, `source.items(reply)` its list items, and
  // `source.summary(reply, query)` what to say of it. `source.onShown(reply)` may follow.
  constructor(root, session, source) {
    this.#root = root;
    this.#source = source;
    this.#asker = new Asker(root.querySelector(".news"), session);
    const query = root.querySelector("[type=search]");
    const showSoon = ({ isComposing }) => {
      clearTimeout(this.#timer);
      if (!isComposing) this.#timer = setTimeout(() => this.show(1), TYPING_MS);
    };
    query.addEventListener("input", showSoon);
    query.addEventListener("compositionend", showSoon);
    query.form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.show(1);
    });
    const [before, after] = root.querySelectorAll(".pager button");
    before.addEventListener("click", () => this.shown.page > 1 && this.show(this.shown.page - 1));
    after.addEventListener("click", () => this.shown.page < this.shown.pages && this.show(this.shown.page + 1));
  }

  // Gives the reply, or null after a fault or a newer request.
  async show(page = this.shown.page) {
    clearTimeout(this.#timer);
    const part = (selector) => this.#root.querySelector(selector);
    const query = part("[type=search]").value;
    const found = await this.#source.ask(this.#asker, query, page);
    if (!found) return null;
    if (page > 1 && found.page > found.pages) return this.show(found.pages || 1); // the list has shrunk
    this.shown = found;
    refill(part("ul"), this.#source.items(found), part("[type=search]"));
    part(".pager").hidden = found.pages <= 1;
    // Not `disabled`, which would take the focus away at the last page.
    const [before, after] = part(".pager").children;
    before.ariaDisabled = found.page === 1;
    after.ariaDisabled = found.page === found.pages;
    tell(part(".news"), this.#source.summary(found, query.trim()));
    this.#source.onShown?.(found);
    return found;
  }
}
