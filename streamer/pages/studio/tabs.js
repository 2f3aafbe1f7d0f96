// The five tabs. The address keeps which one is open.

import { putInAddress } from "../connection.js";
import { find } from "../notices.js";

// Gives a function that opens the first.
export function offerTabs(session) {
  const tabs = [...document.querySelectorAll("[role=tab]")];
  const names = tabs.map((tab) => tab.getAttribute("aria-controls"));

  function show(name) {
    if (name === session.tab) return;
    for (const [at, tab] of tabs.entries()) {
      const isShown = names[at] === name;
      Object.assign(tab, { ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 });
      find(`#${names[at]}`).hidden = !isShown;
    }
    putInAddress("tab", name);
    session.tell("tab", (session.tab = name));
  }

  for (const [at, tab] of tabs.entries()) {
    tab.onclick = () => show(names[at]);
    tab.onkeydown = (event) => {
      const place = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
      if (place === undefined) return;
      event.preventDefault();
      tabs.at(place).focus();
      show(names.at(place));
    };
  }
  session.on("film open", () => show("record"));
  const wanted = new URLSearchParams(location.search).get("tab");
  return () => show(names.includes(wanted) ? wanted : names[0]);
}
