// Wires the viewer's page to its room.

import { ROOM } from "../connection.js";
import { offerFullScreen } from "../full-screen.js";
import { offerLanguageSwitch } from "../language.js";
import { explain, find, notify } from "../notices.js";
import { watchRoom } from "../room-page.js";
import { offerFeedback } from "./feedback.js";
import { offerFloating } from "./floating.js";
import { offerPanels } from "./panels.js";
import { offerReplay } from "./replay.js";
import { offerSettings } from "./settings.js";
import * as wording from "./wording.js";

function build(stage, words) {
  const limitQuestions = offerFeedback(stage, words);
  const closePanel = offerPanels();
  offerSettings(stage);
  offerReplay(stage, words);
  offerFullScreen();
  offerFloating(stage, words);
  stage.addEventListener("error", ({ detail }) => detail.refused || notify(words.fault + explain(detail, words)));

  return (room) => {
    limitQuestions(room.max_question_characters);
    find("#open-feedback").hidden = room.feedback === false;
    if (room.feedback === false) closePanel(find("#open-feedback"));
    find("#zhuyin-choice").hidden = room.language !== "zh";
    Object.assign(find("#learn"), { hidden: !room.learn, href: `${ROOM}/learn${location.search}` });
    offerLanguageSwitch(find("header"), words);
  };
}

watchRoom(wording, build, { offersReplay: true });
