// Asking how a sentence would be signed.

import { Asker } from "../asking.js";
import { tell } from "../outcome.js";

// Gives a function from a text to the server's reply, or to null once `news` says what is wrong.
export function translatorFor(session, news) {
  const { words, limits } = session;
  const asker = new Asker(news, session);
  return async (text) => {
    asker.cancel();
    const isTooLong = [...text].length > limits.text_characters;
    tell(news, isTooLong ? words.tooLong(limits.text_characters) : words.translating, isTooLong);
    const found = isTooLong ? null : await asker.ask("translations", { json: { text } });
    if (found) tell(news, "");
    return found;
  };
}
