// The lesson's terms and names.

import { find } from "../notices.js";
import { showOutcome } from "../outcome.js";

const BAD_LINE = /^glossary:(?:(\d+):)? (.*)/s;

function selectLine(box, number) {
  const lines = box.value.split("\n");
  const end = lines.slice(0, number).join("\n").length;
  box.focus();
  box.setSelectionRange(end - (lines[number - 1]?.length ?? 0), end);
}

export function offerGlossary(session) {
  const [panel, box] = ["#terms", "#glossary"].map(find);
  let saved = "";
  let isChecking = false; // terms are tried out only as the speech model takes them in

  const refuse = (error) => {
    const [, line, message = error.message] = BAD_LINE.exec(error.message) ?? [];
    const reason = session.explain({ status: error.status, message });
    showOutcome(panel, session.words.glossaryRefused(line, reason), true);
    box.setAttribute("aria-invalid", error.status === 400);
    if (line) selectLine(box, Number(line));
  };
  const showCheck = (speech, fault) => {
    isChecking = speech === "loading";
    const { words } = session;
    if (speech === "failed") showOutcome(panel, words.speechFailed(session.explain({ message: fault })), true);
    else showOutcome(panel, { loading: words.glossaryLoading, ready: words.glossaryInUse }[speech] ?? words.saved);
  };
  const check = async (method) => {
    const reply = await session.ask("speech", { method });
    if (reply.speech === "unloaded" && !reply.needs_download) return check("POST");
    showCheck(reply.speech, reply.speech_fault);
    if (isChecking) setTimeout(() => isChecking && check("GET").catch(() => showCheck()), 300);
  };

  panel.querySelector("form").onsubmit = async (event) => {
    event.preventDefault();
    box.value = box.value.trim(); // as the server counts its lines
    box.removeAttribute("aria-invalid");
    isChecking = false;
    showOutcome(panel, "");
    try {
      await session.change({ glossary: box.value });
    } catch (error) {
      return refuse(error);
    }
    await check("GET").catch(() => showCheck());
  };
  box.oninput = () => isChecking || showOutcome(panel, "");
  session.on("settings", () => {
    const { glossary, takes_glossary } = session.settings;
    panel.hidden = !takes_glossary;
    if (box.value === saved) box.value = glossary; // never over what is being written
    saved = glossary;
  });
  session.on("changing", () => {
    isChecking = false;
    showOutcome(panel, "");
  });
}
