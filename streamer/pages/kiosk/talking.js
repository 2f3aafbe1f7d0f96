// When the microphone is open: always, while a button is held, or while its toggle is on.

import { write } from "../elements.js";
import { meterValue } from "../microphone.js";
import { find } from "../notices.js";
import { browserMicrophone, serverMicrophone } from "./microphones.js";

const TAIL_MS = 300; // people let go on their last syllable

// Gives `{ showStatus }`, which takes each `status` event.
export function startTalking({ words, stage, visit }, { microphone: kind, talk }, secret) {
  const isHandsFree = talk === "hands-free";
  let isOpen = isHandsFree;
  let isLoading = false;
  let isLive = false;
  let fault = "";
  let tail;

  const show = () => {
    const state = isLoading ? "loading" : isOpen && isLive && !fault ? "listening" : "notListening";
    find("#microphone").textContent = words[state];
    write(find("#microphone-fault"), fault);
  };
  const microphone = (kind === "server" ? serverMicrophone : browserMicrophone)({
    secret,
    words,
    isHandsFree,
    onLevel: (peak) => (find("#level").value = meterValue(peak)),
    onFault(message) {
      fault = message;
      show();
    },
  });
  const setOpen = (wanted) => {
    if (wanted !== isOpen) microphone.setOpen((isOpen = wanted));
    show();
  };

  if (!isHandsFree) {
    const letGo = onTalkButtons((wanted) => {
      clearTimeout(tail);
      if (wanted) visit.stay();
      tail = setTimeout(setOpen, wanted ? 0 : TAIL_MS, wanted);
    });
    visit.addEventListener("ended", letGo);
  }
  stage.addEventListener("state", ({ detail }) => {
    isLive = detail === "live";
    show();
  });
  show();
  return {
    showStatus(status) {
      isLoading = status.speech === "loading";
      microphone.takeStatus?.(status.microphone);
      show();
    },
  };
}

// Calls `onChange` with whether staff want to be heard. Gives the function that lets go of both.
function onTalkButtons(onChange) {
  const [hold, toggle] = [find("#hold"), find("#toggle")];
  let state = "off";
  const become = (next) => {
    if (next === state) return;
    state = next;
    hold.classList.toggle("held", state === "held");
    toggle.setAttribute("aria-pressed", state === "toggled");
    onChange(state !== "off");
  };
  const release = () => state === "held" && become("off");
  const isPress = ({ key }) => key === " " || key === "Enter";

  find("#talk-buttons").hidden = false;
  hold.addEventListener("pointerdown", ({ button, pointerId }) => {
    if (button !== 0) return;
    hold.setPointerCapture(pointerId);
    become("held");
  });
  hold.addEventListener("keydown", (event) => isPress(event) && !event.repeat && become("held"));
  hold.addEventListener("keyup", (event) => isPress(event) && release());
  hold.addEventListener("contextmenu", (event) => event.preventDefault()); // a long touch
  for (const type of ["pointerup", "pointercancel", "lostpointercapture", "blur"]) hold.addEventListener(type, release);
  addEventListener("blur", release);
  toggle.addEventListener("click", () => become(state === "toggled" ? "off" : "toggled"));
  document.addEventListener("visibilitychange", () => document.hidden && become("off"));
  return () => become("off");
}
