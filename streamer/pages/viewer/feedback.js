// "Slower", "again" and questions, which go to the presenter alone.

import { ROOM } from "../connection.js";
import { find } from "../notices.js";
import { recall, remember } from "../storage.js";
import { onTextEntered } from "../textbox.js";

const OUTCOME_MS = 15000;

// Gives a function that takes the longest question that the room accepts.
export function offerFeedback(stage, words) {
  const [outcome, input] = ["#outcome", "#question"].map(find);
  const unanswered = []; // at most one of each kind; the server answers in order
  let limit = Infinity;
  let timer;

  function say(text, isGood = false) {
    outcome.textContent = text;
    outcome.classList.toggle("good", isGood);
    clearTimeout(timer);
    if (isGood) timer = setTimeout(() => say(""), OUTCOME_MS);
  }

  async function send(kind, text = "") {
    if (unanswered.some((each) => each.kind === kind)) return false;
    say("");
    const isOnItsWay = stage.send({ type: "feedback", kind, text, sentence: stage.sentence });
    const answer = isOnItsWay ? await new Promise((resolve) => unanswered.push({ kind, resolve })) : "notSent";
    say(answer === "sent" ? words.sent[kind] : words[answer], answer === "sent");
    return answer === "sent";
  }

  stage.addEventListener("sent", () => unanswered.shift()?.resolve("sent"));
  stage.addEventListener("error", ({ detail }) => detail.refused && unanswered.shift()?.resolve("refused"));
  stage.addEventListener("state", ({ detail }) => {
    if (detail === "disconnected") for (const { resolve } of unanswered.splice(0)) resolve("notSent");
  });
  for (const kind of ["slower", "again"]) find(`#${kind}`).addEventListener("click", () => send(kind));
  onTextEntered(find("#asking"), (text) =>
    [...text].length > limit ? say(words.tooLong(limit)) : send("question", text.toWellFormed?.() ?? text),
  );

  // A draft outlasts a reload, and a phone that closes the page while another app is in front.
  input.value = recall("sessionStorage", `question${ROOM}`) ?? "";
  const keep = () => remember("sessionStorage", `question${ROOM}`, input.value);
  addEventListener("pagehide", keep);
  document.addEventListener("visibilitychange", keep);
  return (characters) => (limit = characters);
}
