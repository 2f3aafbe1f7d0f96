// The page for learners.

import { ROOM, describe, describeRoom, onInvalidLink } from "../connection.js";
import { FilmPlayer } from "../film-player.js";
import { inBoth, languageTag, offerLanguageSwitch, putWords, wordsFor } from "../language.js";
import { find, showCredits, showState } from "../notices.js";
import { offerDictionary } from "./dictionary.js";
import { offerSpeech } from "./saying.js";
import { offerSentences } from "./sentence.js";
import { openSession } from "./session.js";
import * as own from "./wording.js";

function offerModes(onDictionary) {
  const buttons = document.querySelectorAll("[data-mode]");
  for (const button of buttons) {
    button.addEventListener("click", () => {
      const { mode } = button.dataset;
      for (const each of buttons) each.setAttribute("aria-pressed", each === button);
      for (const part of document.querySelectorAll("[data-shown-in]")) part.hidden = part.dataset.shownIn !== mode;
      if (mode === "dictionary") onDictionary();
    });
  }
}

async function open() {
  const room = await describeRoom(() => showState("disconnected", ...inBoth()));
  const limits = await describe("learn/about");
  const words = wordsFor(room.language, own);
  const spoken = languageTag(room.language);
  putWords(words);
  showCredits(room, words);
  document.title = `${words.title} · ${room.title || "Handcast"}`;
  find("#back").href = ROOM + location.search;
  offerLanguageSwitch(find("nav"), words);
  const session = openSession(words, limits);
  const faults = { 409: words.changed, 413: words.tooMuchVideo(limits.max_video_seconds) };
  const player = new FilmPlayer(find("#player"), session, { spoken, faults });
  for (const each of ["#text", "#query"]) find(each).lang = spoken;
  find("#text").placeholder = own.examples[room.language] ?? "";
  offerSentences(session, spoken, player);
  offerSpeech(session);
  offerModes(offerDictionary(session, spoken, player));
  find("#status").hidden = true;
  find("nav").hidden = find("main").hidden = false;
}

open().catch(onInvalidLink(() => showState("invalid", ...inBoth())));
