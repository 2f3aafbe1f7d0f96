// Clips that were filmed elsewhere: named, checked, and sent one after another.

import { element, write } from "../elements.js";
import { find } from "../notices.js";
import { showOutcome, tell } from "../outcome.js";
import { act, button, faultOf, isNamedAlike, namesIn, recordingPath, warnBeforeLeaving } from "./parts.js";

const MAX_FILES = 500; // in the list; further ones are refused
const METADATA_MS = 3000;
const MEGABYTE = 2 ** 20;

// The copy's number, as in "apple (2)", is no part of a name.
const glossOf = ({ name }) => name.normalize().replace(/\.\w+$/, "").replace(/ ?\(\d+\)$/, "").replace(/[_\s]+/g, " ").trim();

// NaN if this browser cannot tell. The server then decides.
async function secondsOf(file) {
  const video = element("video", { preload: "metadata", src: URL.createObjectURL(file) });
  await new Promise((resolve) => {
    video.onloadedmetadata = video.onerror = resolve;
    setTimeout(resolve, METADATA_MS);
  });
  URL.revokeObjectURL(video.src);
  return Number.isFinite(video.duration) ? video.duration : NaN;
}

async function faultOfFile(file, { words, limits }) {
  if (!file.size) return words.emptyFile;
  if (file.size > limits.upload_bytes) return words.fileTooLarge(limits.upload_bytes / MEGABYTE);
  return (await secondsOf(file)) > limits.seconds ? words.clipTooLong(limits.seconds) : "";
}

export class Uploads {
  #session;
  #subject;
  #panel = find("#uploads");
  #clips = new Set();
  #onOpen;

  constructor(session, subject, onOpen) {
    const { words, limits } = session;
    [this.#session, this.#subject, this.#onOpen] = [session, subject, onOpen];
    write(find("#uploads-help"), words.uploadsHelp(limits.upload_bytes / MEGABYTE, limits.seconds));
    find("#pick-files").onclick = () => find("#files").click();
    find("#files").onchange = ({ target }) => {
      this.#take([...target.files]);
      target.value = "";
    };
    find("#send-files").onclick = () => act(session, this.#panel, () => this.#sendAll());
    warnBeforeLeaving(() => this.#unsent.length);
  }

  // Forgets the clip that became the draft `id`. Gives the next clip's draft, if there is one.
  after(id) {
    const done = [...this.#clips].find(({ draft }) => draft === id);
    if (!done) return undefined;
    this.#remove(done);
    return [...this.#clips].find(({ draft }) => draft)?.draft;
  }

  get #unsent() {
    return [...this.#clips].filter(({ draft, fault }) => !draft && !fault);
  }

  #take(files) {
    const { words } = this.#session;
    const added = files.slice(0, MAX_FILES - this.#clips.size).map((file) => this.#add(file));
    const isOver = added.length < files.length;
    showOutcome(this.#panel, isOver ? words.tooManyFiles(MAX_FILES) : "", isOver);
    this.#count();
    // In turn, as a browser opens only so many videos at once.
    let previous = null;
    for (const clip of added) {
      previous = clip.checked = Promise.resolve(previous).then(async () => {
        clip.fault = await faultOfFile(clip.file, this.#session);
        tell(clip.state, clip.fault, Boolean(clip.fault));
        this.#count();
      });
    }
  }

  #add(file) {
    const { words, spoken } = this.#session;
    const box = element("input", { type: "text", value: glossOf(file), lang: spoken, autocomplete: "off" });
    const label = element("label", { className: "field" }, element("span", {}, file.name), box);
    const clip = { file, box, state: element("p", { className: "news" }), bar: element("progress", { hidden: true, ariaLabel: file.name }) };
    clip.action = button(words.takeOut, () => (clip.draft ? this.#onOpen(clip.draft) : this.#remove(clip)), { ariaDescription: file.name });
    clip.row = element("li", {}, label, clip.action, clip.bar, clip.state);
    this.#panel.querySelector("ul").append(clip.row);
    this.#clips.add(clip);
    return clip;
  }

  #remove(clip) {
    if (clip.row.matches(":focus-within")) find("#pick-files").focus();
    clip.row.remove();
    this.#clips.delete(clip);
    this.#count();
  }

  #count() {
    const [send, { length }] = [find("#send-files"), this.#unsent];
    if (!length && document.activeElement === send) find("#pick-files").focus();
    send.hidden = !length;
    write(send, this.#session.words.sendFiles(length));
  }

  async #sendAll() {
    let [sent, failed] = [0, 0];
    for (const clip of this.#unsent) {
      await clip.checked;
      if (clip.fault || !this.#clips.has(clip)) continue;
      try {
        await this.#send(clip);
        sent++;
      } catch (error) {
        tell(clip.state, this.#session.explain(error), true);
        clip.box.readOnly = false;
        failed++;
      }
      clip.bar.hidden = true;
      this.#count();
    }
    return this.#session.words.filesSent(sent, failed);
  }

  async #send(clip) {
    const { words } = this.#session;
    const named = { glosses: namesIn(clip.box.value) };
    // A clip of what was to be filmed takes on its other words, its text, and what it replaces.
    const subject = isNamedAlike(named, this.#subject.value) ? { ...this.#subject.value, ...named } : named;
    const fault = faultOf(subject, this.#session);
    if (fault) throw new Error(fault);
    const onProgress = (share) => {
      tell(clip.state, share < 1 ? words.sending : words.examining);
      Object.assign(clip.bar, { hidden: false, value: share });
    };
    clip.box.readOnly = true;
    onProgress(0);
    clip.draft = (await this.#session.upload(recordingPath(subject), clip.file, { onProgress })).id;
    tell(clip.state, "");
    Object.assign(clip.action, { textContent: words.check, className: "main" });
  }
}
