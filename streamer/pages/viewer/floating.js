// Picture-in-picture: a small window with the captions where the browser has one, else the video's own.

import { addSpareFont } from "../font.js";
import { find, notify } from "../notices.js";

const SIZE = { width: 400, height: 500 };

export function offerFloating(stage, words) {
  const button = find("#float");
  const show = (isOn) => button.setAttribute("aria-pressed", isOn);
  // A frame has the interface, but may not use it.
  const hasWindow = "documentPictureInPicture" in window && window === top;
  const toggle = hasWindow ? floatingWindow(stage, button, show) : floatingVideo(stage.video, words, show);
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

function floatingWindow(stage, button, show) {
  const [watching, away, status] = [".watching", "#away", "#status"].map(find);
  return async () => {
    if (documentPictureInPicture.window) return documentPictureInPicture.window.close();
    const small = await documentPictureInPicture.requestWindow(SIZE);
    const { body, documentElement } = small.document;
    // Copied and not fetched, as the server may be out of reach just now.
    small.document.adoptedStyleSheets = [...document.querySelectorAll("link[data-floats]")].map(({ sheet }) => {
      const rules = new small.CSSStyleSheet();
      rules.replaceSync([...sheet.cssRules].map((rule) => rule.cssText).join(""));
      return rules;
    });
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
    // The page's own observers sleep while it is hidden.
    new small.ResizeObserver(() => stage.showNewestCaption()).observe(watching.querySelector("#captions"));
    show(true);
    small.addEventListener("pagehide", () => {
      observer.disconnect();
      if (away.matches(":focus-within")) button.focus();
      away.before(watching);
      stage.showNewestCaption();
      show(false);
    });
  };
}
