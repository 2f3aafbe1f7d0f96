// What a page keeps on the device. A browser may refuse it, and the page works all the same.

import { ROOM } from "./connection.js";

// `area` is "localStorage" or "sessionStorage": merely reading that property can throw.
export function recall(area, name) {
  try {
    return JSON.parse(window[area].getItem(`handcast.${name}`));
  } catch {
    return null;
  }
}

export function remember(area, name, value) {
  try {
    window[area].setItem(`handcast.${name}`, JSON.stringify(value));
  } catch {
    // It then lasts until the page is closed.
  }
}

// Kept in this browser, for this room unless `scope` is given.
export function remembered(name, otherwise, scope = ROOM) {
  const key = `${scope}.${name}`;
  let latest = otherwise;
  return {
    get value() {
      return recall("localStorage", key) ?? latest;
    },
    set value(wanted) {
      remember("localStorage", key, (latest = wanted));
    },
  };
}
