// Picture-in-picture: a small window with the captions where the browser has one, else the video's own.

import { addSpareFont } from "../font.js";
import { find, notify } from "../notices.js";

const SIZE = { width: 400, height: 500 };

export function offerFloating(stage, words) {
  const button = find("#float");
  const show = (isOn) => button.setAttribute("aria-pressed", isOn);
  // A frame has the interface, but may not use it.
  const hasWindow = "documentPictureInPicture" in window && window === top;
  const toggle = hasWindow ? floatingWindow(button, show) : floatingVideo(stage.video, words, show);
  button.hidden = !hasWindow && !document.pictureInPictureEnabled;
  for (const each of [button, find("#come-back")]) {
    each.addEventListener("click", () => toggle().catch(() => notify(words.floatFailed)));
  }
}

function floatingVideo(video, words, show) {
  video.addEventListener("enterpictureinpicture", () => show(true));
  video.addEventListener("leavepictureinpicture", () => show(false));
  return async () => {
    if (document.pictureInPictureElement) await document.exitPictureInPicture();
    else if (video.readyState) await video.requestPictureInPicture();
    else notify(words.floatLater);
  };
}

function floatingWindow(button, show) {
  const [watching, away, status] = [".watching", "#away", "#status"].map(find);
  return async () => {
    if (documentPictureInPicture.window) return documentPictureInPicture.window.close();
    const small = await documentPictureInPicture.requestWindow(SIZE);
    const { head, body, documentElement } = small.document;
    for (const href of ["../base.css", "../stage.css", "floating.css"]) {
      head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: new URL(href, import.meta.url) }));
    }
    // A copy of the status, or a lost connection would look like a quiet room.
    const copy = body.appendChild(status.cloneNode());
    const mirror = () => {
      for (const { name, value } of document.documentElement.attributes) {
        if (name === "style") documentElement.style.cssText = value;
        else documentElement.setAttribute(name, value);
      }
      small.document.title = document.title;
      copy.textContent = status.textContent;
      copy.dataset.state = status.dataset.state;
      if (documentElement.style.getPropertyValue("--font") && !small.document.fonts.size) addSpareFont(small);
    };
    const observer = new MutationObserver(mirror);
    for (const each of [document.documentElement, status]) observer.observe(each, { attributes: true });
    mirror();
    body.append(watching);
    show(true);
    small.addEventListener("pagehide", () => {
      observer.disconnect();
      if (away.matches(":focus-within")) button.focus();
      away.before(watching);
      show(false);
    });
  };
}
