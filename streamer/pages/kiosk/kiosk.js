// Wires a kiosk's page: one screen, or with ?side= one side of a counter.

import { keepAwake } from "../awake.js";
import { InvalidLink, describe, describeRoom, onInvalidLink, takeSecret } from "../connection.js";
import { offerFullScreen } from "../full-screen.js";
import { inBoth, offerLanguageSwitch, putWords, wordsFor } from "../language.js";
import { find, showCredits, showState, showTitle } from "../notices.js";
import { Stage } from "../stage.js";
import { actions } from "./actions.js";
import { tellHost } from "./host.js";
import { serveStaff } from "./staff.js";
import { Visit } from "./visit.js";
import { serveVisitor } from "./visitor.js";
import * as wording from "./wording.js";

const secret = takeSecret();
const asked = new URLSearchParams(location.search).get("side");
const side = ["visitor", "staff"].includes(asked) ? asked : "both";
let languages = inBoth(wording);

async function start() {
  const room = await describeRoom(() => showState("disconnected", ...languages));
  const words = wordsFor(room.language, wording);
  languages = [words];
  if (side !== "visitor" && !secret) throw new InvalidLink();
  const forVisitor = await describe("kiosk/visitor");
  const forStaff = side === "visitor" ? null : await describe("kiosk/staff", secret);
  layOut(room, words);

  const stage = new Stage(find(".watching"), room, words);
  stage.addEventListener("state", ({ detail }) => showState(detail, words));
  const act = actions(words, secret);
  const visit = new Visit(stage, room, forVisitor, act, words);
  const parts = { room, words, stage, visit, act };
  tellHost(parts);
  if (side !== "staff") serveVisitor(parts);
  keepAwake();
  await Promise.all([stage.watch({ preview: side === "staff" }), forStaff && serveStaff(parts, forStaff, secret)]);
}

function layOut(room, words) {
  document.body.dataset.side = side;
  const other = { visitor: ".staff", staff: ".visitor" }[side];
  for (const part of other ? document.querySelectorAll(other) : []) part.remove();
  putWords(words);
  showTitle(room.title);
  showCredits(room, words);
  showState("connecting", words);
  offerLanguageSwitch(find("#tools"), words);
  find("#tools").hidden = find("main").hidden = false;
  find("#full-screen").hidden = !document.fullscreenEnabled;
  offerFullScreen();
}

start().catch(onInvalidLink(() => showState("invalid", ...languages)));
