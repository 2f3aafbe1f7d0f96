// The page for learners.

import { ROOM, describeRoom, onInvalidLink, request } from "../connection.js";
import { languageSwitch, putWords, wordsFor } from "../language.js";
import { find, showCredits, showState } from "../notices.js";
import { offerDictionary } from "./dictionary.js";
import { Player } from "./player.js";
import { offerSpeech } from "./saying.js";
import { offerSentences } from "./sentence.js";
import * as own from "./wording.js";
import * as common from "../wording.js";

const inBoth = (state) => showState(state, common.chinese, common.english);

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
  let room, limits;
  while (!limits) {
    room = await describeRoom(() => inBoth("disconnected"));
    limits = await request("learn/about").then(
      (reply) => reply.json(),
      () => new Promise((resolve) => setTimeout(resolve, 1000)),
    );
  }
  const words = wordsFor(room.language, own);
  const spoken = room.language === "zh" ? common.chinese.lang : room.language;
  putWords(words);
  showCredits(room, words);
  document.title = `${words.title} · ${room.title || "Handcast"}`;
  find("#back").href = ROOM + location.search;
  find("nav").append(languageSwitch(words));
  for (const each of ["#text", "#query", "#caption"]) find(each).lang = spoken;
  find("#text").placeholder = own.examples[room.language] ?? "";
  const player = new Player(words, limits);
  offerSentences(words, limits, spoken, player);
  offerSpeech(words, limits);
  offerModes(offerDictionary(words, limits, spoken, player));
  find("#status").hidden = true;
  find("nav").hidden = find("main").hidden = false;
}

open().catch(onInvalidLink(() => inBoth("invalid")));
