// The lines that every page has: its connection (#status), passing notices (#notice), and the
// footer's credits (#synthesised, #credits).

const NOTICE_MS = 15000;

let timer;

export const find = (selector) => document.querySelector(selector);

// In each of the languages given: both, until the room has said which is its own.
export function showState(state, ...languages) {
  find("#status").dataset.state = state;
  find("#status").textContent = languages.map((words) => words[state]).join("\n");
}

export function notify(message) {
  const notice = find("#notice");
  notice.textContent = message;
  clearTimeout(timer);
  timer = setTimeout(() => (notice.textContent = ""), NOTICE_MS);
}

export function showCredits(room, words) {
  find("#synthesised").textContent = room.synthesises ? words.synthesised : "";
  find("#credits").textContent = room.credits.length ? words.credits + room.credits.join(" · ") : "";
}
