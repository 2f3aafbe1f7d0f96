// Teaching a spoken word by saying it, and trying out what is then heard.

import { write } from "../elements.js";
import { find } from "../notices.js";
import { attempt, showOutcome } from "../outcome.js";
import { recordSound } from "../sound-take.js";
import { ignoreComposingEnter } from "../textbox.js";
import { warnBeforeLeaving } from "./parts.js";
import { WANTED_TAKES, listTakes } from "./spoken-takes.js";
import { Waveform } from "./waveform.js";

export function offerSpeech(session, outbox) {
  const { words, limits } = session;
  const [panel, word, say, trial] = ["#enrolling", "#word", "#say", "#trial"].map(find);
  const waveform = new Waveform();
  const takes = listTakes(session, waveform, showCount);
  let isBusy = false;
  let finish = null; // ends the listening

  function showCount() {
    const count = takes.countOf(word.value.trim());
    write(find("#takes-wanted"), count ? words.takesSoFar(count, WANTED_TAKES) : words.takesWanted(WANTED_TAKES));
  }

  function showButtons(listening) {
    write(say, listening === say ? words.stopSaying : words.say);
    write(trial, listening === trial ? words.stopSaying : words.tryIt);
    for (const each of [say, trial]) each.ariaDisabled = isBusy && each !== listening;
    word.readOnly = isBusy;
  }

  async function listen(button) {
    waveform.clear();
    let resolve;
    const finished = new Promise((done) => (resolve = done));
    const onLevel = (peak, left) => {
      waveform.add(peak);
      write(button, words.stopWithin(Math.ceil(left)));
    };
    const end = await recordSound({ seconds: limits.speech_seconds, onLevel, onFull: resolve, onLost: resolve });
    finish = { button, resolve };
    if (session.tab !== "speech") resolve();
    showButtons(button);
    showOutcome(panel, words.speakNow);
    await finished;
    finish = null;
    showButtons();
    waveform.rest();
    const sound = end();
    if (waveform.isBlank) throw new Error(words.tooQuiet);
    return sound;
  }

  async function press(button, work) {
    if (isBusy) return finish?.button === button && finish.resolve();
    isBusy = true;
    showButtons();
    await attempt(session, panel, work);
    isBusy = false;
    showButtons();
  }

  async function enrol() {
    const text = word.value.trim();
    if (!text) throw new Error(words.wordFirst);
    outbox.checkRoom();
    const { rate, blob } = await listen(say);
    const advice = words[waveform.advice] ?? "";
    showOutcome(panel, words.sending);
    await outbox.send({ name: text, path: `speech?${new URLSearchParams({ text, rate })}`, blob, rate });
    await takes.load();
    return `${words.takeSaved(text)} ${advice}`.trim();
  }

  async function tryOut() {
    const { rate, blob } = await listen(trial);
    showOutcome(panel, words.recognising);
    const { text } = await session.ask(`speech/trial?rate=${rate}`, { method: "POST", body: blob });
    return text ? words.heard(text) : `${words.notHeard} ${words[waveform.advice] ?? ""}`.trim();
  }

  ignoreComposingEnter(word);
  word.form.onsubmit = (event) => {
    event.preventDefault();
    press(say, enrol);
  };
  trial.onclick = () => press(trial, tryOut);
  Object.assign(word, { oninput: showCount, maxLength: limits.gloss_characters });
  showButtons();
  showCount();
  warnBeforeLeaving(() => finish?.button === say);
  // The microphone is never on unseen.
  document.addEventListener("visibilitychange", () => document.hidden && finish?.resolve());
  session.on("tab", () => finish?.resolve());
  session.on("tab undone enrolled", () => session.tab === "speech" && takes.load());
}
