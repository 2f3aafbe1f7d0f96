// The page's players, each of which rests while its tab is closed.

import { FilmPlayer } from "../film-player.js";
import { find } from "../notices.js";

export function playerIn(id, session) {
  const player = new FilmPlayer(find(`#${id}`), session, { spoken: session.spoken, prefix: `${id}-` });
  session.on("tab", () => player.pause());
  return player;
}
