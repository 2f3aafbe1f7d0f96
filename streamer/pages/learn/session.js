// What the page's parts have in common: its words, its limits, and its way to the server.

import { BUSY } from "../asking.js";
import { Refusal, request } from "../connection.js";
import { MicrophoneFault } from "../microphone.js";

export function openSession(words, limits) {
  const explain = (error) => {
    if (error instanceof MicrophoneFault) return words[error.word];
    if (!(error instanceof Refusal)) return words.unreachable; // the reply broke off
    return { 0: words.unreachable, 404: words.invalid, [BUSY]: words.busy }[error.status] ?? words.failed;
  };
  return { words, limits, explain, request: (path, options) => request(`learn/${path}`, options) };
}
