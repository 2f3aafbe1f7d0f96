// Small pieces that several tabs use.

import { element } from "../elements.js";
import { attempt } from "../outcome.js";

export const PAUSE = "//";

const busy = new WeakSet();
let rows = 0;

// As `attempt`, but a second press does nothing while the first is under way.
export async function act(session, panel, work) {
  if (busy.has(panel)) return;
  busy.add(panel);
  panel.classList.add("busy");
  await attempt(session, panel, work);
  panel.classList.remove("busy");
  busy.delete(panel);
}

export const button = (text, onclick, properties) => element("button", { type: "button", onclick, ...properties }, text);

// A list item that is one button, with a name and a note beneath.
export function tile({ spoken }, name, note, onclick) {
  const made = button(element("b", { lang: spoken }, name), onclick);
  if (note) made.append(" ", element("small", {}, note));
  return element("li", {}, made);
}

// A list item with a name, a note, and controls that the name describes.
export function row({ spoken }, name, note, ...controls) {
  const id = `row-${++rows}`;
  for (const control of controls.filter(Boolean)) control.setAttribute("aria-describedby", id);
  return element("li", {}, element("p", { id }, element("b", { lang: spoken }, name), " ", element("small", {}, note)), element("div", { className: "row" }, ...controls));
}

// A name may have spaces, so names are parted by commas.
export const namesIn = (text) => text.split(/[,，、]/).map((name) => name.trim()).filter(Boolean);

export const spelledOut = (glosses) => glosses.join(" · ");

export const isSame = (one, other) => spelledOut(one.glosses) === spelledOut(other.glosses);

// The plan's glosses may be in capitals, and a file's name is not.
export const isNamedAlike = (one, other) => spelledOut(one.glosses).toLowerCase() === spelledOut(other.glosses).toLowerCase();

export const when = (time, words) => new Date(time).toLocaleString(words.lang, { dateStyle: "medium", timeStyle: "short" });

// Browsers make the rest of a name safe.
export function fileName(name, blob) {
  const ending = { "video/quicktime": "mov", "video/x-matroska": "mkv", "video/x-msvideo": "avi" }[blob.type] ?? /^\w+\/(\w+)/.exec(blob.type)?.[1];
  return `${[...name].slice(0, 60).join("")}.${ending ?? "mp4"}`;
}

// Why a subject (`glosses`, and perhaps `text` and `aliases`) would be refused, or "".
export function faultOf({ glosses, text = "", aliases = [] }, { words, limits }) {
  if (!glosses.length) return words.nameFirst;
  if (glosses.length > limits.signs) return words.tooManySigns(limits.signs);
  const names = [...glosses, ...aliases];
  if (!names.every((name) => /[\p{L}\p{N}]/u.test(name))) return words.needsLetter;
  if (names.some((name) => [...name].length > limits.gloss_characters)) return words.nameTooLong(limits.gloss_characters);
  return [...text].length > limits.text_characters ? words.tooLong(limits.text_characters) : "";
}

export function recordingPath({ glosses, text, aliases = [], replaces, replacesAll }) {
  const fields = [...glosses.map((gloss) => ["gloss", gloss]), ...aliases.map((alias) => ["alias", alias]), ["text", text], ["replaces", replaces], ["replaces_all", replacesAll]];
  return `recordings?${new URLSearchParams(fields.filter(([, value]) => value))}`;
}

// Browsers have only their own words for this.
export function warnBeforeLeaving(hasUnsent) {
  addEventListener("beforeunload", (event) => hasUnsent() && event.preventDefault());
}

// Without a phrasebook's markers, such as `[topic:A` and `B]`.
const unmarked = (glosses) => glosses.map((gloss) => gloss.replace(/^(\[\w+:)+|\]+$/g, "")).filter(Boolean);
export const signsAmong = (glosses) => unmarked(glosses).filter((gloss) => gloss !== PAUSE);

// What the server found wrong with these signs, and what to do about it.
export function problemsOf(signs, words) {
  const found = new Set(signs.flatMap(({ problems }) => problems));
  return [...found].map((problem) => words.problems.find(([pattern]) => pattern.test(problem))?.[1] ?? problem).join(" ");
}
