// A sentence, its translations, and the one that is chosen.

import { Asker } from "../asking.js";
import { element } from "../elements.js";
import { find } from "../notices.js";
import { tell } from "../outcome.js";
import { onTextEntered } from "../textbox.js";
import { Alignment } from "./alignment.js";

export function offerSentences(session, spoken, player) {
  const { words, limits } = session;
  const news = find("#sentence-news");
  const asker = new Asker(news, session);
  let watch = null; // brings the chosen translation back, after an entry of the dictionary
  let making = null;
  let isOnScreen = false;
  const alignment = new Alignment(words, spoken, async (position) => {
    player.reveal();
    await making;
    if (!isOnScreen) await watch();
    if (isOnScreen) player.playSign(position);
  });

  function choose(text, translation) {
    const onSign = (position) => {
      isOnScreen = position >= 0;
      alignment.mark(position);
    };
    const json = { text, key: translation.key };
    watch = () => player.show({ path: "video", json, caption: text, signs: translation.signs, onSign });
    alignment.show(translation);
    making = watch();
  }

  function choice(text, translation, rank) {
    const onclick = () => choose(text, translation); // the arrow keys click too
    const labels = element("span", { lang: spoken }, translation.signs.map((sign) => sign.label).join(" · "));
    const isApproved = translation.words.every((word) => word.approved);
    const note = rank === 0 && element("small", {}, isApproved ? words.approved : words.roomsOwn);
    const radio = element("input", { type: "radio", name: "translation", checked: rank === 0, onclick });
    return element("label", {}, radio, element("span", {}, labels, " ", note));
  }

  async function translate(text) {
    asker.cancel();
    const limit = limits.max_text_characters;
    if ([...text].length > limit) return tell(news, words.tooLong(limit), true);
    tell(news, words.translating);
    const answer = await asker.ask("translations", { json: { text } });
    if (!answer) return;
    const found = answer.translations;
    find("#choices").replaceChildren(...found.map((each, rank) => choice(text, each, rank)));
    find("#choosing").hidden = !found.length;
    tell(news, found.length ? words.found(found.length) : words.nothingToSign, !found.length);
    if (found.length) {
      choose(text, found[0]);
      player.reveal();
    } else {
      alignment.hide();
      player.clear();
    }
  }

  // The sentence stays in its box, to be changed and tried again.
  onTextEntered(find("#sentence-form"), (text) => void translate(text));
}
