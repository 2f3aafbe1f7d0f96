// The embed view's options, from its address.

import { THEMES } from "../appearance.js";

const SWITCH = new Map([["", true], ["1", true], ["true", true], ["0", false], ["false", false]]);

// `read` gives undefined for a value that is not allowed.
const oneOf = (...all) => ({ usual: all[0], allowed: all.join(", "), read: (text) => all.find((each) => each === text) });
const onOrOff = (usual) => ({ usual, allowed: "1, 0", read: (text) => SWITCH.get(text) });
const between = (low, high) => ({
  usual: 1,
  allowed: `${low}–${high}`,
  read: (text) => (low <= Number(text) && Number(text) <= high ? Number(text) : undefined),
});

const OPTIONS = {
  layout: oneOf("auto", "side", "below", "corner", "captions"),
  size: between(0.5, 4),
  theme: oneOf(...THEMES),
  transparent: onOrOff(false),
  zhuyin: onOrOff(false),
  glosses: onOrOff(true),
};

// A bad value leaves the usual one, and `mistakes` has its name and what it can be. Other names
// are left alone: sites add their own to a link.
export function readOptions(search) {
  const query = new URLSearchParams(search);
  const options = {};
  const mistakes = [];
  for (const [name, { usual, allowed, read }] of Object.entries(OPTIONS)) {
    const value = query.has(name) ? read(query.get(name).toLowerCase()) : usual;
    if (value === undefined) mistakes.push([name, allowed]);
    options[name] = value ?? usual;
  }
  return { options, mistakes };
}
