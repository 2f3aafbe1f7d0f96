// One take: a countdown to step back in, and filming that stops by itself.

import { write } from "../elements.js";
import { find } from "../notices.js";
import { attempt, showOutcome } from "../outcome.js";
import { remembered } from "../storage.js";
import { startFilming } from "./camera.js";
import { faultOf, recordingPath, spelledOut, warnBeforeLeaving } from "./parts.js";
import { Viewfinder } from "./viewfinder.js";

const TICK_MS = 50;
const SECONDS_A_SIGN = 1; // more than the first, in a sentence
const SPARE_SECONDS = 1; // under the server's limit, as a recorder stops a little late

const bounded = (box) => Math.min(Math.max(box.valueAsNumber || 0, box.min), box.max);

export class Booth {
  #session;
  #outbox;
  #subject;
  #panel = find("#booth");
  #viewfinder;
  #seconds = remembered("seconds", { wait: 3, sign: 4 }, "studio");
  #phase = "ready"; // then "waiting", "rolling" and "sending"
  #interrupt = null; // ends the countdown or the filming
  #wantsCamera = false;
  #isInView = false;
  #allowedFor = null; // the extra seconds in the length, which the user may have changed since
  #isLost = false; // since this take began

  // `onFilmed` gets the draft, with its `subject` and any `warning`.
  constructor(session, outbox, subject, onFilmed) {
    [this.#session, this.#outbox, this.#subject] = [session, outbox, subject];
    this.#viewfinder = new Viewfinder(session.words, () => {
      this.#isLost = true;
      this.#useCamera(false);
      showOutcome(this.#panel, session.words.cameraLost, true);
    });
    find("#camera-on").onclick = () => this.#useCamera(true);
    find("#camera-off").onclick = () => this.#useCamera(false);
    find("#cameras").onchange = ({ target }) => {
      this.#viewfinder.choose(target.value);
      this.#useCamera(true);
    };
    find("#shoot").onclick = async () => {
      if (this.#phase !== "ready") return this.#interrupt?.();
      await attempt(session, this.#panel, () => this.#take(onFilmed).finally(() => this.#enter("ready")));
    };
    this.#offerTiming();
    document.addEventListener("visibilitychange", () => this.#follow());
    warnBeforeLeaving(() => this.#phase === "rolling");
    this.#enter("ready");
  }

  get isTaking() {
    return ["waiting", "rolling"].includes(this.#phase);
  }

  setInView(isInView) {
    this.#isInView = isInView;
    this.#follow();
  }

  // Call it whenever the subject changes.
  prompt() {
    if (this.isTaking) return;
    const { glosses, meaning } = this.#subject.value;
    write(find("#prompt"), spelledOut(glosses) + (meaning ? ` (${meaning})` : ""));
    if (this.#extraSeconds === this.#allowedFor) return;
    this.#allowedFor = this.#extraSeconds;
    find("#length").value = Math.min(this.#seconds.value.sign + this.#extraSeconds, find("#length").max);
  }

  get #extraSeconds() {
    return Math.max(this.#subject.value.glosses.length - 1, 0) * SECONDS_A_SIGN;
  }

  #offerTiming() {
    const [wait, length] = [find("#wait"), find("#length")];
    wait.value = this.#seconds.value.wait;
    length.max = this.#session.limits.seconds - SPARE_SECONDS;
    for (const box of [wait, length]) {
      box.onchange = () => {
        box.value = bounded(box);
        // What suits one sentence says little about a single sign.
        const sign = this.#extraSeconds ? this.#seconds.value.sign : bounded(length);
        this.#seconds.value = { wait: bounded(wait), sign };
      };
    }
  }

  #useCamera(isWanted) {
    this.#wantsCamera = isWanted;
    showOutcome(this.#panel, "");
    this.#follow();
  }

  #follow() {
    if (this.#wantsCamera && this.#isInView && !document.hidden) {
      return this.#viewfinder.open().catch((error) => {
        this.#wantsCamera = false;
        showOutcome(this.#panel, this.#session.explain(error), true);
      });
    }
    this.#interrupt?.();
    this.#viewfinder.release();
  }

  #enter(phase) {
    this.#panel.dataset.phase = this.#phase = phase;
    write(find("#shoot"), this.#session.words.shoot[phase]);
    find("#shoot").ariaDisabled = phase === "sending";
    find("#rolling").hidden = phase !== "rolling";
    write(find("#countdown"), "");
    for (const each of ["#skip", "#cameras", "#wait", "#length"]) find(each).disabled = this.isTaking;
  }

  // Gives whether the time ran out, as against being interrupted.
  #during(seconds, onTick) {
    const end = performance.now() + seconds * 1000;
    return new Promise((resolve) => {
      const finish = (hasRunOut) => {
        clearInterval(timer);
        this.#interrupt = null;
        resolve(hasRunOut);
      };
      const timer = setInterval(() => (performance.now() < end ? onTick((end - performance.now()) / 1000) : finish(true)), TICK_MS);
      this.#interrupt = () => finish(false);
      onTick(seconds);
    });
  }

  async #take(onFilmed) {
    const { words } = this.#session;
    const subject = this.#subject.value;
    const fault = faultOf(subject, this.#session);
    if (!subject.glosses.length) this.#subject.focus();
    if (fault) throw new Error(fault);
    this.#outbox.checkRoom();
    this.#enter("waiting");
    [this.#wantsCamera, this.#isLost] = [true, false];
    const stream = await this.#viewfinder.open().catch((error) => {
      this.#wantsCamera = false;
      throw error;
    });
    find("#viewfinder").scrollIntoView({ block: "nearest" });
    const isDue = stream && (await this.#during(bounded(find("#wait")), (left) => write(find("#countdown"), `${Math.ceil(left)}`)));
    if (!isDue && this.#isLost) throw new Error(words.cameraLost);
    if (!isDue) return;

    const blob = await this.#film(stream);
    if (!blob.size) throw new Error(words.nothingFilmed);
    this.#enter("sending");
    const onProgress = (share) => showOutcome(this.#panel, share < 1 ? words.sending : words.examining);
    const take = { name: spelledOut(subject.glosses), path: recordingPath(subject), blob };
    onFilmed(await this.#outbox.send(take, onProgress), { subject, warning: this.#isLost && words.cutByCamera });
  }

  async #film(stream) {
    const seconds = bounded(find("#length"));
    const { begun, film, stop } = startFilming(stream);
    // On a busy computer the encoder starts late, and the sign must not begin before it.
    const hasBegun = await new Promise((resolve) => {
      this.#interrupt = () => resolve(false);
      Promise.race([begun.then(() => true), film.then(() => false)]).then(resolve);
    });
    if (hasBegun) {
      this.#enter("rolling");
      film.then(() => this.#phase === "rolling" && this.#interrupt?.());
      await this.#during(seconds, (left) => {
        write(find("#rolling span"), this.#session.words.rolling(Math.ceil(left)));
        find("#rolling progress").value = 1 - left / seconds;
      });
    }
    stop();
    return hasBegun ? film : new Blob();
  }
}
