// Where one viewer is on the tape, and how fast it runs. Nothing here touches the page.
//
// A viewer who is slow, or replays, falls behind. Every sentence is then still shown from its
// start; when one ends, those that are too old by now are passed over whole.

import { EPSILON } from "./takes.js";

const MAX_BEHIND_SECONDS = 15;
const LONG_TEXT_SECONDS = 10; // going live in a longer one, enter at a clause and not at its start
const HURRY_SECONDS = 1.5; // further behind than this, play a little faster
const HURRY_RATE = 1.25;
const JUST_BEGUN_SECONDS = 1; // so early in a sentence, "the last one" is the one before
const LAST_FRAME_SECONDS = 0.04;

// A method that is given the `time` on screen answers with the time to be at.
export class Playhead {
  #takes;
  #current = null;
  #isWhole = true; // the current take was entered at its start
  #hurries = false;
  isReplaying = false;
  isCatchingUp = false; // on the way back to live, whatever the viewer's speed

  constructor(takes) {
    this.#takes = takes;
  }

  get sentence() {
    return (this.#current ?? this.#takes.newest)?.sentence;
  }

  // `oldest` is where the tape now starts.
  follow(time, oldest) {
    const takes = this.#takes;
    if (time < oldest - EPSILON) return this.goLive(time, oldest);
    const hasEnded = this.#current && time >= takes.endOf(this.#current) - LAST_FRAME_SECONDS;
    if (hasEnded) this.#leave(true);
    if (this.#current) return time;
    takes.missBefore(oldest - EPSILON);
    this.#current = takes.nextDue(takes.end - MAX_BEHIND_SECONDS);
    const next = time + LAST_FRAME_SECONDS;
    if (!this.#current) return hasEnded && next < takes.end ? takes.end : time;
    return takes.at(next) === this.#current ? time : this.#current.start;
  }

  goLive(time, oldest) {
    const { newest, end, isResting } = this.#takes;
    const isUnderWay = newest && !isResting && !newest.isWithdrawn && newest.state !== "seen";
    const isInside = this.#current === newest && time >= oldest;
    const wasWhole = this.#isWhole;
    this.#leave(this.#current?.isFinishedBy(time));
    this.#takes.missBefore(isUnderWay ? newest.start : Infinity);
    if (!isUnderWay) return end;
    const unseen = isInside ? time : newest.start;
    const clause = end - unseen > LONG_TEXT_SECONDS ? newest.clauseStart : unseen;
    const entry = clause < oldest ? end : Math.max(clause, unseen);
    this.#current = newest;
    this.#isWhole = entry === unseen && (wasWhole || !isInside);
    if (!this.#isWhole) newest.state = "missed";
    this.isCatchingUp = true;
    return entry;
  }

  // Of `offered`, the take that "again" means now.
  lastOf(offered, time) {
    const begun = offered.filter((take) => take.start <= time + EPSILON);
    const isJustBegun = this.#current === begun.at(-1) && time - this.#current?.start < JUST_BEGUN_SECONDS;
    return (isJustBegun && begun.at(-2)) || begun.at(-1) || offered[0];
  }

  // The sentence that this interrupts stays due, and so starts over afterwards.
  replay(take, time) {
    this.#leave(this.#current?.isFinishedBy(time));
    this.#current = take;
    this.isReplaying = true;
    this.isCatchingUp = false;
    return take.start;
  }

  // Nothing can be played faster than it comes, so a fast `speed` lasts only while behind.
  rate(time, speed) {
    const behind = this.#takes.end - time;
    if (behind > HURRY_SECONDS) this.#hurries = true;
    else if (behind < HURRY_SECONDS / 2) this.#hurries = this.isCatchingUp = false;
    if (this.isReplaying || (speed < 1 && !this.isCatchingUp)) return speed;
    return this.#hurries ? Math.max(HURRY_RATE, speed) : 1;
  }

  #leave(isFinished) {
    if (isFinished && this.#isWhole) this.#current.state = "seen";
    this.#current = null;
    this.#isWhole = true;
    this.isReplaying = false;
  }
}
