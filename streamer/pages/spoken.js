// A room's spoken language: what it is called, and changing it.

import { remembered } from "./storage.js";

// The wording names those that Chromium cannot, and the two that have built-in signs.
export function nameOfLanguage(code, words) {
  if (Object.hasOwn(words.languages, code)) return words.languages[code];
  try {
    const name = new Intl.DisplayNames([words.lang], { type: "language", fallback: "none" }).of(code);
    return name ? `${name} (${code})` : code;
  } catch {
    return code; // it is no BCP 47 tag, which a school's own code need not be
  }
}

// The server keeps only the present language's glossary, and a slip of the finger must not lose it.
const glossaries = remembered("glossaries", {});

// `change` sends new settings to the room.
export async function changeLanguage(settings, code, change) {
  glossaries.value = { ...glossaries.value, [settings.language]: settings.glossary };
  try {
    await change({ language: code, glossary: glossaries.value[code] || undefined });
  } catch (error) {
    // The server may since have been started with a voice or a grammar, which takes no glossary.
    if (error.status === 400) glossaries.value = { ...glossaries.value, [code]: "" };
    throw error;
  }
}
