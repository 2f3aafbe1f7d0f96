// Which language a page speaks, and putting its words in place.

import { putInAddress } from "./connection.js";
import { element } from "./elements.js";
import { ensureChineseFont } from "./font.js";
import * as common from "./wording.js";

let fontCheck;

// Mandarin, Hokkien, Hakka and Cantonese rooms read Chinese.
const readsChinese = (code) => /^(zh|cmn|nan|hak|yue)(-|$)/i.test(code);

// For a `lang` attribute. Plain "zh" would bring the Mainland's letter forms.
export const languageTag = (code) => (code === "zh" ? common.chinese.lang : code);

function needChineseFont() {
  fontCheck ??= ensureChineseFont().catch(console.warn);
}

// The room's language unless the address has ?lang=zh or ?lang=en. `own` is the page's module of
// wording, whose `chinese` and `english` add to the common ones.
export function wordsFor(spoken, own = {}) {
  const asked = new URLSearchParams(location.search).get("lang") ?? spoken;
  if (readsChinese(asked) || readsChinese(spoken)) needChineseFont();
  const name = readsChinese(asked) ? "chinese" : "english";
  return { ...common[name], ...own[name] };
}

// Until the room has said which is its own: both languages, or the one in the address.
export function inBoth(own) {
  const [first, second] = ["zh", "en"].map((code) => wordsFor(code, own));
  return first.lang === second.lang ? [first] : [first, second];
}

// An element's data-text, data-label or data-placeholder names one of the words.
export function putWords(words, root = document) {
  if (root === document) document.documentElement.lang = words.lang;
  for (const each of root.querySelectorAll("[data-text]")) each.textContent = words[each.dataset.text];
  for (const [key, name] of [["label", "aria-label"], ["placeholder", "placeholder"]]) {
    for (const each of root.querySelectorAll(`[data-${key}]`)) each.setAttribute(name, words[each.dataset[key]]);
  }
}

// A button at the end of `parent`, for the other language. Each language is named in itself.
export function offerLanguageSwitch(parent, words, onSwitch = () => location.reload()) {
  const [code, other] = words.lang === common.english.lang ? ["zh", common.chinese] : ["en", common.english];
  if (code === "zh") needChineseFont();
  const id = "language-switch";
  const button = document.getElementById(id) ?? parent.appendChild(element("button", { type: "button", id }));
  Object.assign(button, { lang: other.lang, textContent: other.languageName });
  button.onclick = () => {
    putInAddress("lang", code);
    onSwitch();
  };
}
