// The room's links and its QR code. None of them holds the secret.

import { ROOM } from "../connection.js";
import { write } from "../elements.js";
import { find } from "../notices.js";
import { attempt } from "../outcome.js";
import { copy } from "./parts.js";

export function share(session) {
  const [panel, poster] = ["#sharing", "#poster"].map(find);

  session.on("settings", () => {
    const { viewer_url: viewer, embed_url: embed, learn_url: learn, is_local: isLocal } = session.settings;
    for (const [name, url] of Object.entries({ viewer, embed, learn })) {
      find(`#${name}-link`).href = url;
      find(`[data-copies=${name}]`).onclick = () => attempt(session, panel, () => copy(url, session.words));
    }
    for (const address of document.querySelectorAll(".address")) write(address, viewer);
    for (const picture of [find("#qr"), poster.querySelector("img")]) {
      // After a restart the link may be another, and so must the picture's address be.
      picture.src = `${ROOM}/qr.svg?${session.room.stream}`;
      picture.alt = session.words.qrCode;
    }
    find("#local").hidden = poster.querySelector(".warning").hidden = !isLocal;
  });
  find("#project").onclick = () => poster.showModal();
  poster.querySelector("button").onclick = () => poster.close();
}
