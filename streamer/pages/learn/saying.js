// Saying a sentence: it is recorded here, recognised as a whole, and put into the text box.

import { request } from "../connection.js";
import { MicrophoneFault, canUseMicrophone, meterValue, openMicrophone } from "../microphone.js";
import { find } from "../notices.js";
import { Asker } from "./asking.js";
import { tell } from "./parts.js";

export function offerSpeech(words, limits) {
  const [button, news] = [find("#say"), find("#sentence-news")];
  const asker = new Asker(news, words);
  const seconds = limits.max_speech_seconds;
  let recording = null;
  let isOpening = false;

  function showRecording(isOn) {
    button.textContent = isOn ? words.done : words.say;
    find("#recording").hidden = !isOn;
  }

  async function start() {
    asker.cancel();
    if (!canUseMicrophone()) return tell(news, words.plainHttp, true);
    const { speech } = await (await request("learn/about")).json();
    if (speech !== "available") return tell(news, words.noSpeech, true);
    const onLost = () => {
      stop();
      tell(news, words.microphoneMissing, true);
    };
    recording = { ...(await openMicrophone({ onSound, onLost })), blocks: [], samples: 0 };
    showRecording(true);
    tell(news, words.listening(seconds));
  }

  function onSound(pcm, peak) {
    if (!recording) return;
    recording.samples += pcm.byteLength / 2;
    const left = seconds - recording.samples / recording.rate;
    if (left < 0) return recognise(stop(), true);
    recording.blocks.push(pcm);
    find("#level").value = meterValue(peak);
    find("#time-left").textContent = words.secondsLeft(Math.ceil(left));
  }

  function stop() {
    const made = recording;
    recording = null;
    made?.close();
    showRecording(false);
    return made;
  }

  // What may lack a word is left to be checked, and not signed: that word may be "not".
  async function recognise({ rate, blocks }, isCutOff) {
    tell(news, words.recognising);
    const heard = await asker.ask(`speech?rate=${rate}`, { body: new Blob(blocks), faults: { 409: words.noSpeech } });
    if (!heard) return;
    if (!heard.text) return tell(news, words.notHeard, true);
    find("#text").value = heard.text;
    if (heard.missed || isCutOff) tell(news, heard.missed ? words.partlyHeard : words.cutOff(seconds), true);
    else find("#sentence-form").requestSubmit();
  }

  button.addEventListener("click", async () => {
    if (recording) return recognise(stop(), false);
    if (isOpening) return;
    isOpening = true;
    await start().catch((error) => {
      const usual = { 0: words.unreachable, 404: words.invalid }[error.status] ?? words.failed;
      tell(news, error instanceof MicrophoneFault ? words[error.word] : usual, true);
    });
    isOpening = false;
  });

  // The microphone is never on unseen, and a late answer never replaces what has been typed since.
  const giveUp = () => {
    if (stop() || news.textContent === words.recognising) tell(news, "");
    asker.cancel();
  };
  find("#text").addEventListener("input", giveUp);
  find("[data-mode=dictionary]").addEventListener("click", giveUp);
}
