// The screen and the controls of a FilmPlayer. Their looks are in film-player.css.

import { element } from "./elements.js";

const SPEEDS = [0.25, 0.5, 0.75, 1];

// Gives the parts by name. Each has its name as a class and, after `prefix`, as an id.
export function buildControls(root, words, prefix) {
  const parts = {};
  const part = (tag, name, properties, ...children) => {
    const dashed = name.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    parts[name] = element(tag, { id: prefix + dashed, ...properties }, ...children);
    parts[name].classList.add(dashed);
    return parts[name];
  };
  const button = (name, properties) => part("button", name, { type: "button", ...properties }, words[name]);
  const speeds = SPEEDS.map((speed) => new Option(`${speed}×`, speed, speed === 1, speed === 1));

  const screen = part(
    "div",
    "screen",
    {},
    part("video", "video", { muted: true, playsInline: true, hidden: true, ariaLabel: words.signer }),
    part("div", "screenNote", {}, part("p", "news", { role: "status" }, words.empty)),
  );
  const steps = [
    ...[button("signBefore"), button("play", { className: "main" }), button("signAfter")],
    ...[button("frameBefore"), button("loop", { ariaPressed: "false" }), button("frameAfter")],
  ];
  const controls = part(
    "div",
    "controls",
    { hidden: true },
    part("p", "caption"),
    part("p", "now"),
    part("p", "stepped", { className: "unseen", role: "status" }),
    part("input", "position", { type: "range", min: 0, ariaLabel: words.position }),
    part("div", "steps", {}, ...steps),
    part("div", "ends", {}, element("label", {}, `${words.speed} `, part("select", "speed", {}, ...speeds)), part("a", "download", {}, words.download)),
  );
  root.replaceChildren(screen, controls);
  return parts;
}
