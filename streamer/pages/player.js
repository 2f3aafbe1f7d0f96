// Plays a room's fragmented MP4. Media time stops between sentences, so the player often runs dry.
//
// The tape outlasts a lost connection and a restart of the server: what follows is moved in time
// to join on, and so the sentences before can still be replayed.

import { readFragment, ticksPerSecond } from "./fragments.js";
import { onEachFrame } from "./frames.js";
import { Playhead } from "./playhead.js";
import { EPSILON, Takes } from "./takes.js";
import { Tape } from "./tape.js";

const LEAD_SECONDS = 0.4; // how early the server sends
const LIVE_SECONDS = 2; // a tab that comes back no further behind than this plays on
const THAW_MS = 500;

export class Player {
  #video;
  #tell;
  #format = null;
  #tape = null;
  #takes = new Takes();
  #head = new Playhead(this.#takes);
  #signs = []; // they come just before their fragment
  #offset = 0; // from the server's time to the tape's
  #received = null; // the server's time up to which this stream has come
  #wanted = null; // a time to go to as soon as the tape holds it
  #withheld = null; // after `forget`, the fragments that may turn out to open a new sentence
  speed = 1;

  static supports = Tape.supports;

  // `tell` has onSign(sign), in the tape's time, onBlank(), onChange() and onFailure().
  constructor(video, tell) {
    this.#video = video;
    this.#tell = tell;
    const follow = () => this.#follow();
    onEachFrame(video, follow);
    for (const type of ["ended", "waiting"]) video.addEventListener(type, follow);
    // A phone that is saving power plays only after a tap.
    document.addEventListener("click", follow);
    document.addEventListener("visibilitychange", () => {
      const wasOnShow = video.ownerDocument !== document || document.pictureInPictureElement;
      if (document.hidden || wasOnShow) return;
      if (this.position.behind > LIVE_SECONDS) return this.goLive();
      follow();
      // A tab that was frozen gets its messages only now.
      setTimeout(() => this.position.behind > LIVE_SECONDS && !this.#head.isReplaying && this.goLive(), THAW_MS);
    });
  }

  get position() {
    const { isReplaying, isCatchingUp, sentence } = this.#head;
    const behind = Math.max(0, this.#takes.end - this.#time - LEAD_SECONDS);
    return { behind, isReplaying, isCatchingUp, sentence };
  }

  get takes() {
    return this.#takes.playable;
  }

  // The sentence whose video is still coming, if any.
  get underWay() {
    return this.#takes.isResting ? null : this.#takes.newest?.sentence;
  }

  get replayable() {
    const oldest = this.#tape?.held?.start ?? Infinity;
    return this.takes.filter((take) => !take.isBroken && take.start >= oldest - EPSILON);
  }

  // With each connection.
  begin(stream, mimeType, initSegment) {
    const header = new Uint8Array(initSegment).join();
    const before = this.#format;
    this.#format = { stream, mimeType, initSegment, header, ticks: ticksPerSecond(initSegment) };
    this.#signs = [];
    if (!this.#tape || header !== before.header) this.#blank();
    else if (stream !== before.stream) this.#received = null;
  }

  addSign(sign) {
    if (this.#tape) this.#signs.push(sign);
  }

  append(bytes) {
    if (!this.#tape) return;
    const fragment = readFragment(bytes, this.#format.ticks);
    const signs = this.#signs.splice(0);
    if (this.#withheld) {
      if (fragment.isKey) this.#withheld = [];
      if (!signs.some((sign) => sign.index === 0)) return void this.#withheld.push(fragment);
      for (const each of this.#withheld) this.#record(each, []);
      this.#withheld = null;
    }
    this.#record(fragment, signs);
  }

  rest() {
    this.#withheld = null;
    this.#takes.isResting = true;
    this.#tape?.rest();
  }

  // If nothing has come since a new connection began, a sentence that was under way is lost.
  settle() {
    if (this.#takes.isResting) this.#takes.breakOff();
  }

  withdraw(sentence) {
    this.#takes.withdraw(sentence);
  }

  // Drops all video so far, and the rest of a sentence that is under way.
  forget() {
    if (!this.#takes.isResting) this.#withheld = [];
    if (this.#tape) this.#blank();
  }

  // Without a sentence, the last one. Gives whether there was one to replay.
  replay(sentence) {
    const offered = this.replayable;
    const take = sentence ? offered.find((each) => each.sentence === sentence) : this.#head.lastOf(offered, this.#time);
    if (take) this.#go(this.#head.replay(take, this.#time));
    return Boolean(take);
  }

  goLive() {
    this.#go(this.#head.goLive(this.#time, this.#tape?.held?.start ?? 0));
  }

  get #time() {
    return this.#wanted ?? this.#video.currentTime;
  }

  #blank() {
    const onFailure = () => {
      this.#tape?.close();
      this.#tape = null;
      this.#tell.onFailure();
    };
    const { mimeType, initSegment } = this.#format;
    this.#tape?.close();
    this.#tape = new Tape(this.#video, mimeType, initSegment, { onChange: () => this.#follow(), onFailure });
    this.#takes = new Takes();
    this.#head = new Playhead(this.#takes);
    this.#received = this.#wanted = null;
    this.#tell.onBlank();
  }

  #record({ bytes, start, end, isKey }, signs) {
    const takes = this.#takes;
    // A new connection starts a little in the past.
    if (this.#received !== null && end < this.#received + EPSILON) return;
    if (this.#received === null || start > this.#received + EPSILON) {
      if (!isKey) return;
      takes.breakOff();
      if (takes.end) this.#offset = takes.end - start;
      else [this.#offset, this.#wanted] = [0, start];
    }
    this.#received = end;
    const moved = (each) => ({ ...each, start: each.start + this.#offset, end: each.end + this.#offset });
    const placed = signs.map(moved);
    takes.add(moved({ start, end, isKey }), placed);
    placed.forEach(this.#tell.onSign);
    this.#tape?.append(bytes, this.#offset);
  }

  #go(time) {
    if (time !== this.#time) this.#wanted = time;
    this.#follow();
  }

  #follow() {
    const video = this.#video;
    const held = this.#tape?.held;
    if (!held) return;
    const target = this.#head.follow(this.#time, held.start);
    const isJump = this.#wanted !== null || Math.abs(target - video.currentTime) > 5 * EPSILON;
    const isHeld = target < held.end + EPSILON;
    this.#wanted = isJump && !isHeld ? target : null;
    const rate = this.#head.rate(target, this.speed);
    if (video.playbackRate !== rate) video.playbackRate = rate;
    if (isJump ? isHeld : held.end - target > EPSILON) {
      // After its end a video goes on only if it is sought, and would otherwise start over.
      if (isJump || (video.paused && !video.seeking)) video.currentTime = Math.min(target + 0.001, held.end - 2 * EPSILON);
      // Refused in a hidden tab or to save power; the next fragment tries again.
      if (video.paused) video.play().catch(() => {});
    }
    this.#tell.onChange();
    this.#takes.dropBefore(held.start);
  }
}
