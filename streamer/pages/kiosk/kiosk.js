// Wires a kiosk's page: one screen, or with ?side= one side of a counter.

import { keepAwake } from "../awake.js";
import { InvalidLink, describeRoom, onInvalidLink, takeSecret } from "../connection.js";
import { languageSwitch, putWords, wordsFor } from "../language.js";
import { find, showCredits, showState } from "../notices.js";
import { Stage } from "../stage.js";
import { actions, describeSide } from "./actions.js";
import { tellHost } from "./host.js";
import { serveStaff } from "./staff.js";
import { Visit } from "./visit.js";
import { serveVisitor } from "./visitor.js";
import * as wording from "./wording.js";

const secret = takeSecret();
const asked = new URLSearchParams(location.search).get("side");
const side = ["visitor", "staff"].includes(asked) ? asked : "both";
let languages = [wordsFor("zh", wording), wordsFor("en", wording)];

async function start() {
  const room = await describeRoom(() => showState("disconnected", ...languages));
  const words = wordsFor(room.language, wording);
  languages = [words];
  if (side !== "visitor" && !secret) throw new InvalidLink();
  const forVisitor = await describeSide("visitor");
  const forStaff = side === "visitor" ? null : await describeSide("staff", secret);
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
  find(".watching").classList.toggle("stacked", side !== "visitor");
  putWords(words);
  document.title = find("h1").textContent = room.title || "Handcast";
  showCredits(room, words);
  showState("connecting", words);
  find("#tools").append(languageSwitch(words));
  find("#tools").hidden = find("main").hidden = false;

  const button = find("#full-screen");
  button.hidden = !document.fullscreenEnabled;
  button.addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  });
  document.addEventListener("fullscreenchange", () => {
    button.setAttribute("aria-pressed", Boolean(document.fullscreenElement));
  });
}

start().catch(onInvalidLink(() => showState("invalid", ...languages)));
