// The staff's side: what was heard, what the visitor replied, and the phrases to tap or type.

import { describe, stayConnected } from "../connection.js";
import { element } from "../elements.js";
import { explain, find, notify } from "../notices.js";
import { fillWithButtons, textBox } from "./controls.js";
import { showPending } from "./pending.js";
import { startTalking } from "./talking.js";

const SAY_AGAIN_MS = 10000;

// Ends only by throwing InvalidLink.
export function serveStaff(parts, described, secret) {
  const { room, words, visit, act } = parts;
  const talking = startTalking(parts, described, secret);
  let sayAgainTimer;

  const showHearing = (text, isRejected = false) => {
    find("#hearing").textContent = text && `${text}…`;
    find("#say-again").textContent = isRejected ? words.sayAgain : "";
    clearTimeout(sayAgainTimer);
    if (isRejected) sayAgainTimer = setTimeout(showHearing, SAY_AGAIN_MS, "");
  };
  const showCounter = (counter) => {
    showPending(counter, parts);
    showReplies(counter.replies.map(words.visitorSaid));
    find("#calling").hidden = !counter.interpreter;
  };
  const handlers = {
    counter: showCounter,
    status: talking.showStatus,
    hearing: ({ text }) => showHearing(text),
    rejected: () => showHearing("", true),
    error: (error) => notify(explain(error, words)),
  };

  Object.assign(find("#visitor-link"), { href: described.visitor_url, hidden: document.body.dataset.side !== "staff" });
  textBox("#line", room.max_text_characters, parts, (text) => act("staff", "say", { text }));
  find("#next").addEventListener("click", async () => {
    if (await act("staff", "reset")) act("staff", "acknowledge");
  });
  find("#calling button").addEventListener("click", async () => {
    if (await act("staff", "acknowledge")) find("main").focus();
  });
  // Only an outage leaves this side to clear itself; otherwise the server says what is left.
  let isConnected = false;
  visit.addEventListener("ended", () => {
    showHearing("");
    if (!isConnected) showCounter({ pending: [], replies: [], interpreter: !find("#calling").hidden });
  });

  return stayConnected(`status?secret=${encodeURIComponent(secret)}`, {
    onMessage: (message) => handlers[message.type]?.(message),
    onClose() {
      isConnected = false;
      showHearing("");
      fillWithButtons(find("#buttons"), [], null); // their numbers may mean others after a restart
    },
    async onOpen() {
      isConnected = true;
      const now = await describe("kiosk/staff", secret);
      if (now.microphone !== described.microphone || now.talk !== described.talk) location.reload();
      fillWithButtons(find("#buttons"), now.buttons, (_, button) => act("staff", "button", { button }));
    },
  });
}

// Only what is new is added, so that a screen reader does not read the rest again.
function showReplies(lines) {
  const log = find("#answers");
  while ([...log.children].some((shown, at) => shown.textContent !== lines[at])) log.firstChild.remove();
  const added = lines.slice(log.children.length);
  log.append(...added.map((line) => element("p", {}, line)));
  if (added.length) log.scrollTop += log.lastChild.getBoundingClientRect().top - log.getBoundingClientRect().top;
}
