// What concerns the studio as a whole: its credit and licence, and undoing its last change.

import { write } from "../elements.js";
import { find } from "../notices.js";
import { showOutcome } from "../outcome.js";
import { act } from "./parts.js";

export function offerTerms(session) {
  const { words } = session;
  const dialog = find("#terms");
  const form = dialog.querySelector("form");
  const { credit, licence } = form.elements;
  credit.maxLength = licence.maxLength = session.limits.text_characters;

  session.on("overview", (now) => {
    const terms = [now.credit, now.licence].filter(Boolean).join(" · ");
    write(find("#pack-summary"), `${words.packSummary(now)} ${terms || words.noTerms}`);
  });
  find("#edit-terms").onclick = () => {
    [credit.value, licence.value] = [session.overview.credit, session.overview.licence];
    showOutcome(dialog, "");
    dialog.showModal();
  };
  dialog.querySelector(".close").onclick = () => dialog.close();
  form.onsubmit = (event) => {
    event.preventDefault();
    act(session, dialog, async () => {
      await session.change("", "PATCH", { credit: credit.value.trim(), licence: licence.value.trim() });
      dialog.close();
    });
  };
}

export function offerUndo(session) {
  const { words } = session;
  const [button, panel] = [find("#undo"), find("#general")];
  const described = ({ action, name }) => words.actions[action](name);

  session.on("overview", ({ undo }) => {
    button.ariaDisabled = !undo;
    write(button, undo ? words.undo(described(undo)) : words.nothingToUndo);
    showOutcome(panel, "");
  });
  session.on("tab", () => showOutcome(panel, ""));
  button.onclick = () => {
    const { undo } = session.overview;
    if (!undo) return;
    act(session, panel, async () => {
      try {
        await session.request("undo", { method: "POST", json: { step: undo.step } });
      } finally {
        await session.refresh();
      }
      await session.tell("undone");
      return words.undone(described(undo));
    });
  };
}
