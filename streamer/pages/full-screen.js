// The whole page goes full screen, never the video alone, so that the captions stay. An iPhone
// has no such mode, and there the viewer's signer and captions fill the browser's window.

import { find } from "./notices.js";

export function offerFullScreen() {
  const button = find("#full-screen");
  const fill = (isOn) => {
    document.body.classList.toggle("filled", isOn);
    button.setAttribute("aria-pressed", isOn);
  };
  const choose = (isOn) => {
    fill(isOn);
    if (isOn) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  };
  button.addEventListener("click", () => choose(!document.body.classList.contains("filled")));
  document.addEventListener("fullscreenchange", () => fill(Boolean(document.fullscreenElement)));
  document.addEventListener("keydown", (event) => event.key === "Escape" && !event.isComposing && choose(false));
}
