// Replaying a sentence, and the way back to live.

import { write } from "../elements.js";
import { find, notify } from "../notices.js";

// Apart, so that the notice does not flicker.
const SHOW_SECONDS = 2.5;
const HIDE_SECONDS = 1;

export function offerReplay(stage, words) {
  const [last, bar, lag, goLive, captions] = ["#replay", "#behind", "#lag", "#go-live", "#captions"].map(find);
  find("#stage").append(bar);
  last.addEventListener("click", () => stage.replay() || notify(words.nothingToReplay));
  goLive.addEventListener("click", () => stage.goLive());
  offerByCaption(stage, captions);

  stage.addEventListener("position", ({ detail: { behind, isReplaying, isCatchingUp, canReplay } }) => {
    const isBehind = isReplaying || behind > (bar.hidden ? SHOW_SECONDS : HIDE_SECONDS);
    const seconds = Math.round(behind);
    const text = isReplaying ? words.replaying : words[isCatchingUp ? "catchingUp" : "behind"](seconds);
    if ((!isBehind || isCatchingUp) && goLive.matches(":focus")) captions.focus({ preventScroll: true });
    write(lag, text);
    bar.hidden = !isBehind;
    goLive.hidden = isCatchingUp;
    captions.classList.toggle("behind", isBehind);
    if (last.ariaDisabled !== `${!canReplay}`) last.ariaDisabled = `${!canReplay}`;
  });
}

// Tab stops at the newest caption's button alone, and the arrow keys lead to the others.
function offerByCaption(stage, captions) {
  captions.classList.add("replayable");
  const buttons = () => [...captions.querySelectorAll(".replay")];
  const chooseStop = () => {
    const all = buttons();
    const stop = all.find((button) => button.matches(":focus")) ?? all.at(-1);
    for (const button of all) button.tabIndex = button === stop ? 0 : -1;
  };
  new MutationObserver(chooseStop).observe(captions, { childList: true, subtree: true });
  for (const type of ["focusin", "focusout"]) captions.addEventListener(type, chooseStop);

  captions.addEventListener("keydown", (event) => {
    const all = buttons();
    const at = all.indexOf(event.target);
    const next = { ArrowUp: at - 1, ArrowDown: at + 1, Home: 0, End: all.length - 1 }[event.key];
    if (at < 0 || !all[next]) return;
    event.preventDefault();
    all[next].focus();
  });
  captions.addEventListener("click", ({ target }) => {
    const button = target.closest("p")?.querySelector(".replay");
    const isSelecting = target !== button && !captions.ownerDocument.getSelection().isCollapsed;
    if (button && !isSelecting) stage.replay(button.dataset.sentence);
  });
}
