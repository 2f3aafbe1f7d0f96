// The text box, for a page that was opened with the room's secret.

import { stayConnected } from "./connection.js";

// The secret leaves the address bar, which may be on a projector or be copied to viewers.
// The tab's history entry keeps it through a reload.
export function takeSecret() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("secret") ?? history.state?.secret;
  history.replaceState({ secret }, "", location.pathname);
  addEventListener("hashchange", () => location.reload());
  return secret;
}

export async function runTextBox(form, secret, limit, words, notify) {
  const input = form.querySelector("input");
  let socket = null;

  // The Enter that picks a word in an input method must not send. Safari ends the composition
  // before that key's event, which then shows only by its code.
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.isComposing || event.keyCode === 229)) event.preventDefault();
  });

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (!text) return;
    if ([...text].length > limit) return notify(words.tooLong(limit));
    if (socket?.readyState !== WebSocket.OPEN) return notify(words.unsent);
    socket.send(JSON.stringify({ type: "text", text }));
    input.value = "";
    notify("");
  });

  try {
    await stayConnected(`speak?secret=${encodeURIComponent(secret)}`, {
      onOpen(opened) {
        socket = opened;
        if (!form.hidden) return;
        form.hidden = false;
        input.focus();
      },
      onMessage: ({ message }) => notify(message),
    });
  } finally {
    form.hidden = !input.value; // a draft stays, to be copied
  }
}
