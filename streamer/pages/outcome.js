// Saying how something went, next to where it was asked for.

import { write } from "./elements.js";

// A line of progress or, with `isFault`, of what went wrong. It stays until the next.
export function tell(line, text, isFault = false) {
  line.classList.toggle("fault", isFault);
  write(line, text);
}

export const showOutcome = (panel, text, isFault) => tell(panel.querySelector(".outcome"), text, isFault);

// Shows the text that `work` gives, or why it failed.
export async function attempt(session, panel, work) {
  showOutcome(panel, "");
  try {
    showOutcome(panel, (await work()) ?? "");
  } catch (error) {
    showOutcome(panel, session.explain(error), true);
  }
  const outcome = panel.querySelector(".outcome");
  if (outcome.textContent) outcome.scrollIntoView({ block: "nearest" });
}
