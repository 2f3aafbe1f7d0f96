// Keeps the screen on.

import { element } from "./elements.js";

const REPAINT_MS = 1000;

export function keepAwake() {
  let standIn;
  const ask = async () => {
    if (document.hidden) return;
    try {
      await navigator.wakeLock.request("screen");
    } catch {
      // There is no lock over plain HTTP, nor in most frames.
      standIn ??= callLikeVideo();
      standIn.play().catch(() => {});
    }
  };
  // The browser takes the lock back whenever the tab is hidden.
  document.addEventListener("visibilitychange", ask);
  // A phone that is saving power plays only after a tap.
  document.addEventListener("click", () => standIn?.play().catch(() => {}));
  ask();
}

// Browsers keep the screen on for a video call: a MediaStream that plays in view, however small
// and even muted. The signer's own video does not do, as it stops between sentences.
function callLikeVideo() {
  const canvas = element("canvas", { width: 2, height: 2 });
  const pen = canvas.getContext("2d");
  pen.fillStyle = "#80808002";
  const video = element("video", { muted: true, playsInline: true });
  Object.assign(video, { srcObject: canvas.captureStream(), disablePictureInPicture: true, ariaHidden: "true" });
  Object.assign(video.style, { position: "fixed", top: 0, left: 0, width: "2px", height: "2px", pointerEvents: "none" });
  const paint = () => {
    pen.clearRect(0, 0, 2, 2);
    pen.fillRect(0, 0, 2, 2);
  };
  paint();
  setInterval(paint, REPAINT_MS);
  // Out of the reach of the page's styles, which are meant for the signer.
  const host = document.body.appendChild(element("div"));
  host.style.display = "contents";
  host.attachShadow({ mode: "closed" }).append(video);
  return video;
}
