// The room with no controls, for a projector, a frame or a video mixer. It stores nothing.

import { setAppearance } from "../appearance.js";
import { notify } from "../notices.js";
import { watchRoom } from "../room-page.js";
import { readOptions } from "./options.js";
import * as wording from "./wording.js";

const { options, mistakes } = readOptions(location.search);
// At once, so that a transparent view never covers what is behind it while it waits for the server.
const { layout, theme, transparent, glosses } = options;
Object.assign(document.documentElement.dataset, { layout, theme, transparent, glosses });

watchRoom(wording, (stage, words) => {
  setAppearance(stage, options);
  notify(mistakes.map((mistake) => words.badOption(...mistake)).join(" "));
});
