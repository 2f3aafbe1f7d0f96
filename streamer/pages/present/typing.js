// The text box: a new line, or a correction of the last one.

import { find, notify } from "../notices.js";
import { onTextEntered } from "../textbox.js";

// Ends only by throwing InvalidLink.
export function takeTyping(session, onState) {
  const input = find("#text");
  let socket = null;
  let last = null; // the latest whole caption
  let pinned = null; // the one being corrected, whatever is said meanwhile
  let draft = ""; // what the box held before that

  const show = () => {
    find("#correct").disabled = !last;
    find("#correct").hidden = Boolean(pinned);
    find("#correcting").hidden = !pinned;
    find("#original").textContent = pinned ? session.words.correcting(pinned.text) : "";
    if (pinned) input.setAttribute("aria-describedby", "original");
    else input.removeAttribute("aria-describedby");
  };
  const pin = (caption, text) => {
    [pinned, input.value] = [caption, text];
    show();
    input.focus();
  };

  session.on("sentence", (caption) => {
    if (caption.sentence >= (last?.sentence ?? 0)) last = caption;
    show();
  });
  session.on("settings", show);
  // The sentence is gone, and after a restart its number is another's.
  session.on("restart reset", () => {
    if (pinned) notify(session.words.cannotCorrect);
    last = pinned = null;
    show();
  });

  find("#correct").onclick = () => {
    draft = input.value;
    pin(last, last.text);
  };
  find("#correcting button").onclick = () => pin(null, draft);
  input.addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Escape" && pinned && !isComposing) pin(null, draft);
  });

  onTextEntered(find("#typing"), (text) => {
    const limit = session.room.max_text_characters;
    if ([...text].length > limit) return notify(session.words.tooLong(limit));
    if (socket?.readyState !== WebSocket.OPEN) return notify(session.words.unsent);
    socket.send(JSON.stringify({ type: "text", text, replaces: pinned?.sentence }));
    notify("");
    if (!pinned) return true;
    pin(null, draft);
    return false;
  });

  return session.connect("speak", {
    onOpen(opened) {
      socket = opened;
      onState("live");
    },
    onMessage: (error) => "passing" in error || notify(session.explain(error)),
    onClose: () => onState("disconnected"),
  });
}
