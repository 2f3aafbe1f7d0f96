// Saying a sentence: it is recorded here, recognised as a whole, and put into the text box.

import { Asker } from "../asking.js";
import { canUseMicrophone, meterValue } from "../microphone.js";
import { find } from "../notices.js";
import { tell } from "../outcome.js";
import { recordSound } from "../sound-take.js";

export function offerSpeech(session) {
  const { words, limits } = session;
  const [button, news] = [find("#say"), find("#sentence-news")];
  const asker = new Asker(news, session);
  const seconds = limits.max_speech_seconds;
  let endRecording = null;
  let isOpening = false;

  function showRecording(isOn) {
    button.textContent = isOn ? words.done : words.say;
    find("#recording").hidden = !isOn;
  }

  async function start() {
    asker.cancel();
    if (!canUseMicrophone()) return tell(news, words.plainHttp, true);
    const { speech } = await (await session.request("about")).json();
    if (speech !== "available") return tell(news, words.noSpeech, true);
    const onLost = () => {
      stop();
      tell(news, words.microphoneMissing, true);
    };
    endRecording = await recordSound({ seconds, onLevel, onLost, onFull: () => recognise(stop(), true) });
    showRecording(true);
    tell(news, words.listening(seconds));
  }

  function onLevel(peak, left) {
    find("#level").value = meterValue(peak);
    find("#time-left").textContent = words.secondsLeft(Math.ceil(left));
  }

  function stop() {
    const made = endRecording?.();
    endRecording = null;
    showRecording(false);
    return made;
  }

  // What may lack a word is left to be checked, and not signed: that word may be "not".
  async function recognise({ rate, blob }, isCutOff) {
    tell(news, words.recognising);
    const heard = await asker.ask(`speech?rate=${rate}`, { body: blob, faults: { 409: words.noSpeech } });
    if (!heard) return;
    if (!heard.text) return tell(news, words.notHeard, true);
    find("#text").value = heard.text;
    if (heard.missed || isCutOff) tell(news, heard.missed ? words.partlyHeard : words.cutOff(seconds), true);
    else find("#sentence-form").requestSubmit();
  }

  button.addEventListener("click", async () => {
    if (endRecording) return recognise(stop(), false);
    if (isOpening) return;
    isOpening = true;
    await start().catch((error) => tell(news, session.explain(error), true));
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
