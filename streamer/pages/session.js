// What the parts of a page behind the presenter's secret have in common. A subclass sets `words`.

import { request } from "./connection.js";
import { explain } from "./notices.js";

export class SecretSession {
  #listeners = new Map();

  constructor(secret) {
    this.secret = secret;
  }

  on(types, listener) {
    for (const type of types.split(" ")) this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
  }

  // Gives a promise of all that the listeners do.
  tell(type, detail) {
    return Promise.all((this.#listeners.get(type) ?? []).map((listener) => listener(detail)));
  }

  request(path, options) {
    return request(path, { secret: this.secret, ...options });
  }

  async ask(path, options) {
    return (await this.request(path, options)).json();
  }

  explain(error) {
    return explain(error, this.words);
  }
}
