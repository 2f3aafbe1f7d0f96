// The visitor's side: replies, the last sentence again, and asking for an interpreter.

import { find } from "../notices.js";
import { fillWithButtons, textBox } from "./controls.js";

export function serveVisitor(parts) {
  const { room, words, stage, visit, act } = parts;
  const showInterpreter = (state) => (find("#asked").textContent = state ? words[state] : "");
  const reply = async (text) => {
    const isSent = await act("visitor", "reply", { text });
    if (isSent) find("#sent").textContent = words.sent(text);
    return isSent;
  };

  textBox("#reply", room.max_question_characters, parts, reply);
  find("#replay").addEventListener("click", () => act("visitor", "replay"));
  find("#interpreter").addEventListener("click", () => act("visitor", "interpreter"));
  stage.addEventListener("interpreter", ({ detail }) => {
    showInterpreter(detail.state);
    if (detail.state === "asked") find("#asked").scrollIntoView({ block: "nearest" });
  });
  stage.addEventListener("caption", ({ detail }) => {
    if (detail.final) find("#replay").disabled = false;
  });
  visit.addEventListener("described", () => {
    fillWithButtons(find("#replies"), visit.described.replies, reply);
    showInterpreter(visit.described.interpreter);
  });
  visit.addEventListener("ended", () => {
    find("#sent").textContent = "";
    find("#replay").disabled = true;
    showInterpreter(null);
  });
}
