// Choosing or adding the language that is taught, and having this room speak it.

import { ROOM, putInAddress } from "../connection.js";
import { markCurrent, write } from "../elements.js";
import { find } from "../notices.js";
import { changeLanguage, nameOfLanguage } from "../spoken.js";
import { onTextEntered } from "../textbox.js";
import { act, tile } from "./parts.js";

const CODE = /^[a-z]{2,8}$/i;

function offerChoice(session) {
  const { words } = session;
  const dialog = find("#languages");
  const turnTo = (code) => {
    putInAddress("for", code);
    putInAddress("lang", words.lang.slice(0, 2)); // or the page would follow the room into another
    location.reload();
  };
  const item = (code) => {
    const made = tile({ spoken: words.lang }, nameOfLanguage(code, words), code === session.roomLanguage && words.thisRoomSpeaks, () => turnTo(code));
    markCurrent(made.firstChild, code === session.language);
    return made;
  };
  write(find("#choose-language"), words.teaching(nameOfLanguage(session.language, words)));
  find("#choose-language").onclick = () => {
    dialog.querySelector("ul").replaceChildren(...session.languages.map(item));
    dialog.showModal();
  };
  dialog.querySelector(".close").onclick = () => dialog.close();
  find("#code").oninput = ({ target }) => {
    const code = target.value.trim().toLowerCase();
    write(find("#code-name"), CODE.test(code) ? nameOfLanguage(code, words) : "");
  };
  const add = async (language) => {
    if (!CODE.test(language)) throw new Error(words.badCode);
    turnTo((await session.ask(`${ROOM}/studio/languages`, { method: "POST", json: { language } })).added);
  };
  onTextEntered(dialog.querySelector("form"), (code) => void act(session, dialog, () => add(code.normalize("NFKC").toLowerCase())));
}

function offerRoomChange(session) {
  const { words, language } = session;
  const banner = find("#other-language");
  const settings = `${ROOM}/settings`;
  banner.hidden = language === session.roomLanguage;
  write(banner.querySelector("p"), words.roomSpeaks(nameOfLanguage(session.roomLanguage, words)));
  find("#use-here").onclick = () =>
    act(session, find("#general"), async () => {
      await changeLanguage(await session.ask(settings), language, (json) => session.request(settings, { method: "PATCH", json }));
      session.roomLanguage = language;
      find("[role=tab][aria-selected=true]").focus();
      banner.hidden = true;
      return words.roomNowSpeaks(nameOfLanguage(language, words));
    });
}

export function offerLanguages(session) {
  offerChoice(session);
  offerRoomChange(session);
}
