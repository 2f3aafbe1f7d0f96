// What viewers send: requests, which are counted and fade, and questions, which stay.

import { write } from "../elements.js";
import { find } from "../notices.js";
import { remembered } from "../storage.js";
import { newRow } from "./parts.js";

const FRESH_MS = 10000;
const COUNTED_MS = 25000;
const MAX_QUESTIONS = 200; // on the page; a further one pushes the oldest out

// For a screen reader, which is told of the first of a kind and not of each.
const announce = (text) => find("#spoken").replaceChildren(text);

function countRequests(session, kind) {
  const badge = find(`#${kind}`);
  let count = 0;
  let fading;
  const show = () => {
    badge.hidden = !count;
    write(badge, `${session.words[kind]} ×${count}`);
  };
  session.on("settings", show);
  session.on("feedback", (feedback) => {
    if (feedback.kind !== kind) return;
    if (!count++) announce(session.words[kind]);
    badge.classList.remove("fading");
    clearTimeout(fading);
    fading = setTimeout(() => badge.classList.add("fading"), FRESH_MS);
    setTimeout(() => {
      count--;
      show();
    }, COUNTED_MS);
    show();
  });
}

function listQuestions(session) {
  const list = find("#questions ul");
  // The server sends its questions again to each new connection.
  const dismissed = remembered("dismissed", []);
  const keys = (rows) => [...rows].map((row) => row.dataset.key);

  const show = () => {
    const count = list.children.length;
    find("#questions").hidden = find("#to-questions").hidden = !count;
    find("#dismiss-all").hidden = count < 2;
    write(find("#to-questions"), session.words.questionCount(count));
  };
  const dismiss = (rows, next) => {
    dismissed.value = [...dismissed.value, ...keys(rows)].slice(-MAX_QUESTIONS);
    for (const row of rows) row.remove();
    show();
    (next?.querySelector("button") ?? find("#listen")).focus();
  };

  session.on("settings", show);
  session.on("feedback", ({ kind, text, number, time }) => {
    const key = `${time}/${number}`; // numbers begin again when the server does
    if (kind !== "question" || [...dismissed.value, ...keys(list.children)].includes(key)) return;
    const row = newRow("#question-row", session.words);
    row.dataset.key = key;
    row.querySelector("bdi").textContent = text;
    row.querySelector("time").textContent = new Date(time * 1000).toTimeString().slice(0, 5);
    row.querySelector("button").onclick = () => dismiss([row], row.nextElementSibling ?? row.previousElementSibling);
    list.append(row);
    if (list.children.length > MAX_QUESTIONS) list.firstElementChild.remove();
    announce(session.words.asked(text));
    show();
  });
  find("#dismiss-all").onclick = () => dismiss([...list.children]);
  find("#to-questions").onclick = () => find("#questions h2").focus();
}

export function showFeedback(session) {
  countRequests(session, "slower");
  countRequests(session, "again");
  listQuestions(session);
}
