// Wires the presenter's page to its room.

import { keepAwake } from "../awake.js";
import { ROOM, WrongSecret, describe, describeRoom, onInvalidLink, takeSecret } from "../connection.js";
import { inBoth, offerLanguageSwitch, putWords } from "../language.js";
import { find, notify, showCredits, showState, showTitle } from "../notices.js";
import { Stage } from "../stage.js";
import { remembered } from "../storage.js";
import { offerChoices } from "./choices.js";
import { showFeedback } from "./feedback.js";
import { offerGlossary } from "./glossary.js";
import { listLessons } from "./lessons.js";
import { Listening } from "./listening.js";
import { openStudio } from "./parts.js";
import { listRooms } from "./rooms.js";
import { Session } from "./session.js";
import { share } from "./sharing.js";
import { showSignals } from "./signals.js";
import { takeTyping } from "./typing.js";
import * as wording from "./wording.js";

const PANELS = [showSignals, showFeedback, offerChoices, offerGlossary, share, listLessons, listRooms];

const secret = takeSecret();
const both = inBoth(wording);
let session = null;
let listening = null;
let hasEnded = false;

function cautionOnce() {
  const isRead = remembered("caution", false, "presenter");
  find("#caution").hidden = isRead.value;
  find("#caution button").onclick = () => {
    find("#caution").hidden = isRead.value = true;
    find("#text").focus();
  };
}

async function start() {
  const first = await describeRoom(() => showState("disconnected", ...both));
  session = new Session(secret, first, await describe("settings", secret));
  const stage = new Stage(find(".watching"), session.room, session.words);

  // The page is live once it can both speak and watch.
  const states = { watch: "connecting", speak: "connecting" };
  const showConnection = (change) => {
    const waiting = Object.values(Object.assign(states, change)).find((state) => state !== "live");
    if (!hasEnded) showState(waiting ?? "live", session.words);
  };
  session.on("settings", () => {
    const { words, room, settings } = session;
    putWords(words);
    stage.setWords(words);
    showCredits(room, words);
    showConnection();
    showTitle(settings.title, words.presenter);
    // In place, since a reload would turn the microphone off and empty the text box.
    offerLanguageSwitch(find("header"), words, () => session.settle(session.settings));
  });
  stage.addEventListener("state", ({ detail }) => showConnection({ watch: detail }));
  stage.addEventListener("caption", ({ detail }) => detail.final && session.tell("sentence", detail));
  stage.addEventListener("reset", () => session.tell("reset"));
  stage.addEventListener("room", ({ detail }) => session.meet(detail));
  stage.addEventListener("error", ({ detail }) => notify(session.explain(detail)));

  for (const setUp of PANELS) setUp(session);
  listening = new Listening(session);
  const typing = takeTyping(session, (speak) => showConnection({ speak }));
  find("#studio").onclick = () => openStudio(session);
  cautionOnce();
  session.tell("settings");
  find("#live").hidden = find("#side").hidden = false;
  find("#text").focus();
  keepAwake();
  await Promise.all([stage.watch({ preview: true }), session.follow(), typing]);
}

function end(error) {
  hasEnded = true;
  listening?.release();
  find("#live").hidden = find("#side").hidden = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showState(error instanceof WrongSecret ? "wrongSecret" : "invalid", ...(session ? [session.words] : both));
  if (!(error instanceof WrongSecret)) return;
  const link = Object.assign(find("#only-watch a"), { href: ROOM + location.search });
  link.textContent = both.map((words) => words.onlyWatch).join(" · ");
  link.parentElement.hidden = false;
}

if (secret) start().catch(onInvalidLink(end));
else location.replace(ROOM + location.search);
