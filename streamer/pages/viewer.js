// Wires the viewer's page to its room.

import { describeRoom, onInvalidLink } from "./connection.js";
import { putWords, wordsFor } from "./language.js";
import { find, notify, showCredits, showState } from "./notices.js";
import { Stage } from "./stage.js";

let languages = [wordsFor("zh"), wordsFor("en")];

async function start() {
  if (location.pathname === "/") return showState("noRoom", ...languages);
  const room = await describeRoom(() => showState("disconnected", ...languages));
  const words = wordsFor(room.language);
  languages = [words];
  putWords(words);
  showCredits(room, words);
  showState("connecting", words);
  const stage = new Stage(find(".watching"), room, words);
  stage.addEventListener("state", ({ detail }) => showState(detail, words));
  stage.addEventListener("error", ({ detail }) => notify(detail.message));
  await stage.watch();
}

start().catch(onInvalidLink(() => showState("invalid", ...languages)));
