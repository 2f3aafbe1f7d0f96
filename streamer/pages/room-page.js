// What the viewer's page and the embed view share: finding the room, and keeping up with it.

import { keepAwake } from "./awake.js";
import { describeRoom, onInvalidLink } from "./connection.js";
import { inBoth, putWords, wordsFor } from "./language.js";
import { find, showCredits, showState, showTitle } from "./notices.js";
import { Stage } from "./stage.js";

// `build(stage, words)` runs once, and may give a function to call with each description of the
// room. `words` is one object throughout, whose contents follow the room's language.
export function watchRoom(wording, build, options) {
  let languages = inBoth();
  let state = "connecting";
  const show = (now = state) => showState((state = now), ...languages);

  async function start() {
    if (location.pathname === "/") return show("noRoom");
    const first = await describeRoom(() => show("disconnected"));
    const words = wordsFor(first.language, wording);
    languages = [words];
    const stage = new Stage(find(".watching"), first, words, options);
    const onRoom = build(stage, words);
    const describe = (room) => {
      Object.assign(words, wordsFor(room.language, wording));
      putWords(words);
      stage.setWords(words);
      showCredits(room, words);
      showTitle(room.title);
      show();
      onRoom?.(room);
    };
    state = "connecting";
    describe(first);
    stage.addEventListener("room", ({ detail }) => describe(detail));
    stage.addEventListener("state", ({ detail }) => show(detail));
    document.body.classList.add("in-room");
    keepAwake();
    await stage.watch();
  }

  start().catch(onInvalidLink(() => show("invalid")));
}
