// Wires the studio's page to its room.

import { WrongSecret, describe, describeRoom, onInvalidLink, takeSecret } from "../connection.js";
import { inBoth, offerLanguageSwitch, putWords } from "../language.js";
import { find, showState } from "../notices.js";
import { offerLanguages } from "./languages.js";
import { Outbox } from "./outbox.js";
import { offerTerms, offerUndo } from "./pack.js";
import { offerRecording } from "./record.js";
import { listRecordings } from "./recordings.js";
import { offerReview } from "./review.js";
import { Session } from "./session.js";
import { offerSpeech } from "./speech.js";
import { offerTabs } from "./tabs.js";
import { offerTranslations } from "./translations.js";
import * as wording from "./wording.js";

const PARTS = [offerLanguages, offerTerms, offerUndo, offerRecording, listRecordings, offerReview, offerTranslations, offerSpeech];

const wantedSign = new URLSearchParams(location.hash.slice(1)).get("sign");
const secret = takeSecret();
const both = inBoth(wording);

async function start() {
  if (!secret) throw new WrongSecret();
  await describeRoom(() => showState("disconnected", ...both));
  const session = new Session(secret, await describe("studio/languages", secret));
  const { words } = session;
  session.overview = await session.ask("").catch((error) => showState("fault", { fault: session.explain(error) }));
  if (!session.overview) return;
  putWords(words);
  document.title = `${words.title} · Handcast`;
  for (const each of document.querySelectorAll(".spoken")) each.lang = session.spoken;
  for (const each of document.querySelectorAll("[type=search]")) each.maxLength = session.limits.gloss_characters;
  offerLanguageSwitch(find("#tools"), words);

  const outbox = await Outbox.open(session);
  const showFirstTab = offerTabs(session);
  for (const setUp of PARTS) setUp(session, outbox);
  session.tell("overview", session.overview);
  find("#status").hidden = true;
  find("#tools").hidden = find("main").hidden = find("footer").hidden = false;
  showFirstTab();
  if (wantedSign) session.tell("film", { glosses: [wantedSign] });
  addEventListener("focus", () => session.refresh()); // someone else may be at work too
}

start().catch(onInvalidLink((error) => showState(error instanceof WrongSecret ? "wrongSecret" : "invalid", ...both)));
