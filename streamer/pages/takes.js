// Which stretch of the tape signs which sentence, and what this viewer has seen of each.

const CLAUSE_PAUSE_SECONDS = 0.2; // signs of one clause are closer together
export const EPSILON = 0.01; // less than a frame

// One signing of a sentence. A corrected sentence has another.
class Take {
  state = "due"; // then "seen" or "missed"
  isWithdrawn = false; // its signs are no longer the speaker's words
  isBroken = false; // a part of it never arrived

  constructor(sign, start) {
    this.sentence = sign.sentence;
    this.start = start;
    this.last = sign;
    this.clauseStart = start; // of its latest clause
  }

  isFinishedBy(time) {
    return this.last.index === this.last.labels.length - 1 && this.last.end <= time + EPSILON;
  }
}

export class Takes {
  #takes = [];
  #keyTime = 0;
  #isJoined = false; // the tape runs on from the newest take without a gap
  end = 0; // of the tape
  isResting = true;

  get newest() {
    return this.#takes.at(-1);
  }

  get playable() {
    return this.#takes.filter((take) => !take.isWithdrawn);
  }

  // A fragment and the signs that begin in it, in the tape's time.
  add({ start, end, isKey }, signs) {
    if (isKey) this.#keyTime = start;
    for (const sign of signs) this.#addSign(sign);
    this.end = end;
    this.isResting = false;
  }

  // Whatever comes next does not follow on from what came last.
  breakOff() {
    if (this.newest && !this.newest.isFinishedBy(this.end)) this.newest.isBroken = true;
    this.#isJoined = false;
  }

  withdraw(sentence) {
    for (const take of this.#takes) take.isWithdrawn ||= take.sentence === sentence;
  }

  at(time) {
    return this.#takes.findLast((take) => take.start <= time + EPSILON);
  }

  endOf(take) {
    if (take === this.newest) return this.isResting ? this.end : Infinity;
    return this.#takes[this.#takes.indexOf(take) + 1].start;
  }

  // The first unseen take that starts at `earliest` or later, or else the last. Any before it are missed.
  nextDue(earliest) {
    const due = this.playable.filter((take) => take.state === "due");
    const next = due.find((take) => take.start >= earliest) ?? due.at(-1);
    if (next) this.missBefore(next.start);
    return next;
  }

  missBefore(time) {
    for (const take of this.#takes) {
      if (take.state === "due" && take.start < time) take.state = "missed";
    }
  }

  dropBefore(time) {
    this.#takes = this.#takes.filter((take) => this.endOf(take) > time + EPSILON);
  }

  #addSign(sign) {
    const take = this.newest;
    if (this.#isJoined && sign.index > 0 && sign.sentence === take?.sentence) {
      if (sign.start - take.last.end > CLAUSE_PAUSE_SECONDS) take.clauseStart = take.last.end;
      take.last = sign;
      return;
    }
    if (sign.index === 0) this.withdraw(sign.sentence);
    // A sentence opens with a key frame, and may have a pause before its first sign.
    const free = this.#isJoined && take ? take.last.end : 0;
    this.#takes.push(new Take(sign, Math.min(sign.start, Math.max(this.#keyTime, free))));
    this.newest.isBroken = sign.index > 0;
    this.#isJoined = true;
  }
}
