// Wires the presenter's page to its room.

import { keepAwake } from "../awake.js";
import { InvalidLink, ROOM, describeRoom, onInvalidLink, request, takeSecret } from "../connection.js";
import { languageSwitch, putWords, wordsFor } from "../language.js";
import { find, notify, showCredits, showState } from "../notices.js";
import { Stage } from "../stage.js";
import { offerChoices } from "./choices.js";
import { showFeedback } from "./feedback.js";
import { offerGlossary } from "./glossary.js";
import { listLessons } from "./lessons.js";
import { Listening } from "./listening.js";
import { remembered } from "./parts.js";
import { listRooms } from "./rooms.js";
import { Session } from "./session.js";
import { share } from "./sharing.js";
import { showSignals } from "./signals.js";
import { takeTyping } from "./typing.js";
import * as wording from "./wording.js";

const PANELS = [showSignals, showFeedback, offerChoices, offerGlossary, share, listLessons, listRooms];

const secret = takeSecret();
const both = ["zh", "en"].map((code) => wordsFor(code, wording));
let session = null;
let listening = null;
let hasEnded = false;

async function open() {
  for (;;) {
    const room = await describeRoom(() => showState("disconnected", ...both));
    try {
      return new Session(secret, room, await (await request("settings", { secret })).json());
    } catch (error) {
      if (error.status === 401) return null;
      if (error.status === 404) throw new InvalidLink();
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

function cautionOnce() {
  const isRead = remembered("caution", false, "presenter");
  find("#caution").hidden = isRead.value;
  find("#caution button").onclick = () => {
    find("#caution").hidden = isRead.value = true;
    find("#text").focus();
  };
}

// In place, since the usual reload would turn the microphone off and empty the text box.
function offerSwitch() {
  const fresh = languageSwitch(session.words);
  const button = find(`#${fresh.id}`) ?? find("header").appendChild(fresh.cloneNode());
  Object.assign(button, { lang: fresh.lang, textContent: fresh.textContent });
  button.onclick = () => {
    history.replaceState(history.state, "", `?lang=${fresh.lang.slice(0, 2)}`);
    session.settle(session.settings);
  };
}

async function start() {
  if (!(session = await open())) {
    const link = Object.assign(find("#only-watch a"), { href: ROOM + location.search });
    link.textContent = both.map((words) => words.onlyWatch).join(" · ");
    link.parentElement.hidden = false;
    return showState("wrongSecret", ...both);
  }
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
    offerSwitch();
    find("h1").textContent = settings.title || "Handcast";
    document.title = [settings.title, words.presenter, "Handcast"].filter(Boolean).join(" · ");
  });
  stage.addEventListener("state", ({ detail }) => showConnection({ watch: detail }));
  stage.addEventListener("caption", ({ detail }) => detail.final && session.tell("sentence", detail));
  stage.addEventListener("reset", () => session.tell("reset"));
  stage.addEventListener("room", ({ detail }) => session.meet(detail));
  stage.addEventListener("error", ({ detail }) => notify(session.explain(detail)));

  for (const setUp of PANELS) setUp(session);
  listening = new Listening(session);
  const typing = takeTyping(session, (speak) => showConnection({ speak }));
  cautionOnce();
  session.tell("settings");
  find("#live").hidden = find("#side").hidden = false;
  find("#text").focus();
  keepAwake();
  await Promise.all([stage.watch({ preview: true }), session.follow(), typing]);
}

function end() {
  hasEnded = true;
  listening?.release();
  find("#live").hidden = find("#side").hidden = true;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  showState("invalid", ...(session ? [session.words] : both));
}

if (secret) start().catch(onInvalidLink(end));
else location.replace(ROOM + location.search);
