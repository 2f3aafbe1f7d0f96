// A sign's name and source, in the user's words.

const FORM = /_[A-Z]$| \(to me\)$/; // how a name tells one word's signs apart

export const plainName = (name, words) => name.replace(FORM, (form) => words.forms[form] ?? words.otherForm(form.at(-1)));

export function otherNames({ label, aliases }, words) {
  const shown = plainName(label, words).toLowerCase();
  return aliases.map((alias) => plainName(alias, words)).filter((alias) => alias.toLowerCase() !== shown);
}

export const sourceOf = (sign, words) => words.sources[sign.reviewed ? "reviewed" : sign.source];
