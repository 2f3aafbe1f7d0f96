// Each viewer's own speed, text size, colours and zhuyin, kept on the device for every room.

import { setAppearance } from "../appearance.js";
import { find } from "../notices.js";
import { recall, remember } from "../storage.js";

export function offerSettings(stage) {
  const lists = ["speed", "size", "theme"].map((name) => find(`#${name}`));
  const zhuyin = find("#zhuyin");
  const kept = { theme: deviceTheme(), ...recall("localStorage", "viewer") };
  for (const list of lists) {
    if ([...list.options].some((option) => option.value === kept[list.id])) list.value = kept[list.id];
  }
  zhuyin.checked = kept.zhuyin === true;

  const apply = () => {
    const chosen = { ...Object.fromEntries(lists.map((list) => [list.id, list.value])), zhuyin: zhuyin.checked };
    setAppearance(stage, chosen);
    stage.setSpeed(Number(chosen.speed));
    return chosen;
  };
  apply();
  find("#settings").addEventListener("change", () => remember("localStorage", "viewer", apply()));
}

const deviceTheme = () => (matchMedia("(prefers-contrast: more)").matches ? "contrast" : "dark");
