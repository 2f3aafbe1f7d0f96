// How the lesson is going: who watches, how far the signer lags, and which words had no sign.

import { element, refill, write } from "../elements.js";
import { find } from "../notices.js";
import { openStudio } from "./parts.js";

const LATEST_MISSING = 3; // shown beside the signer; the rest are in their panel
const NOTICEABLE_SECONDS = 1;
const PAUSE_FROM_SECONDS = 5; // interpreters lag up to about this much
const PAUSE_UNTIL_SECONDS = 3; // lower, so that the advice does not flicker

export function showSignals(session) {
  let isLate = false;
  let listed = null;

  const showLag = ({ behind, haste, signed, skipped }, words) => {
    isLate = behind >= (isLate ? PAUSE_UNTIL_SECONDS : PAUSE_FROM_SECONDS);
    const lag = behind < NOTICEABLE_SECONDS ? words.keepingUp : words.behind(Math.round(behind));
    const parts = [lag, haste === "faster" && words.faster, skipped && words.notSigned(skipped, signed + skipped)];
    write(find("#lag"), parts.filter(Boolean).join(" · "));
    write(find("#advice"), words.haste[haste] ?? (isLate ? words.pause : ""));
  };

  const showMissing = (missing, words) => {
    write(find("#missing h2"), words.missing(missing.length));
    const latest = missing.slice(0, LATEST_MISSING).map(([word]) => word);
    write(find("#latest-missing"), latest.length ? words.latestMissing(latest) : "");
    if (listed === (listed = JSON.stringify(missing))) return;
    const offer = (word) => element("button", { type: "button", onclick: () => openStudio(session, word) }, word);
    const items = missing.map(([word, times]) => element("li", {}, offer(word), times > 1 && ` ×${times}`));
    refill(find("#missing ul"), items);
  };

  session.on("status settings", () => {
    const { status, words } = session;
    if (!status) {
      for (const stale of ["#viewers", "#lag", "#advice"]) write(find(stale), "");
      return showMissing(JSON.parse(listed) ?? [], words);
    }
    write(find("#viewers"), words.viewers(status.viewers));
    write(find("#transcript-fault"), status.transcript_fault ? words.unsaved(status.transcript_fault) : "");
    showLag(status, words);
    showMissing(status.missing, words);
  });
}
