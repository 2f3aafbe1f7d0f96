// The Record tab's round: choose, film, check, keep, and on to the next.

import { find } from "../notices.js";
import { showOutcome } from "../outcome.js";
import { Booth } from "./booth.js";
import { Draft } from "./draft.js";
import { act, isSame, problemsOf, spelledOut } from "./parts.js";
import { Plan } from "./plan.js";
import { Subject } from "./subject.js";
import { Uploads } from "./uploads.js";

function subjectOf({ signs, text, aliases, replaces, replaces_all: replacesAll }) {
  return { glosses: signs.map(({ gloss }) => gloss), text, aliases, replaces, replacesAll, isSentence: signs.length > 1 || Boolean(text) };
}

export function offerRecording(session, outbox) {
  const { words } = session;
  const subject = new Subject(session);
  const draft = new Draft(session);
  const plan = new Plan(session, subject, (item) => booth.isTaking || film(item));
  const booth = new Booth(session, outbox, subject, open);
  const uploads = new Uploads(session, subject, (id) => act(session, find("#uploads"), () => openById(id)));
  let shot; // the subject of the open draft, unless it was uploaded or reopened

  function showStep() {
    find("#draft").hidden = !draft.edits;
    find("#filming").hidden = Boolean(draft.edits);
    booth.setInView(session.tab === "record" && !draft.edits);
  }

  function film(wanted) {
    draft.close();
    subject.value = wanted;
    showStep();
    showOutcome(find("#booth"), "");
    find("#shoot").focus({ preventScroll: true });
    find("#viewfinder").scrollIntoView({ block: "nearest" });
  }

  function open(recording, about = {}) {
    shot = about.subject;
    draft.show(recording);
    showStep();
    if (about.warning) showOutcome(find("#deciding"), about.warning, true);
    find("#draft-title").focus();
  }

  async function openById(id) {
    open(await session.ask(`recordings/${id}`));
  }

  // `move` changes the recording, and gives what to say and what to film next.
  const decide = (move) => () =>
    act(session, find("#deciding"), async () => {
      const { edits } = draft;
      const { news, next, isRetake } = await move(edits, subjectOf(edits.recording));
      const waiting = uploads.after(edits.recording.id);
      if (waiting && !isRetake) return openById(waiting).then(() => news);
      film(next ?? subject.value);
      showOutcome(find("#booth"), news);
    });

  find("#keep").onclick = decide(async (edits, filmed) => {
    const { signs } = edits.recording;
    const warned = problemsOf(signs, words);
    await edits.save("kept");
    const isWarned = problemsOf(signs, words) === warned; // moved boundaries are looked at only now
    const next = isSame(shot ?? filmed, subject.value) ? plan.after(subject.value) : undefined;
    plan.tick(filmed, signs.filter((sign) => sign.is_used).map(({ gloss }) => gloss));
    return { next, news: `${words.nowKept(spelledOut(filmed.glosses))} ${isWarned ? "" : problemsOf(signs, words)}`.trim() };
  });
  find("#redo").onclick = decide(async (edits, filmed) => {
    // One that is in use stays so until a better one is kept.
    const isKept = edits.recording.state === "kept";
    await edits.abandon();
    if (!isKept) await edits.save("deleted");
    return { isRetake: true, next: isKept ? { ...filmed, replaces: edits.recording.id } : filmed, news: isKept ? "" : words.lastInBin };
  });
  find("#discard").onclick = decide(async (edits, filmed) => {
    await edits.abandon();
    await edits.save("deleted");
    return { news: words.nowInBin(spelledOut(filmed.glosses)) };
  });
  find("#withdraw").onclick = decide(async (edits) => {
    await edits.save("draft");
    return { news: words.leftAsDraft };
  });
  find("#leave").onclick = decide(async (edits) => {
    await edits.save();
    return { news: edits.recording.state === "draft" ? words.leftAsDraft : "" };
  });
  find("#skip").onclick = () => (subject.value = plan.after(subject.value));

  subject.onChange = () => {
    booth.prompt();
    plan.mark();
  };
  booth.prompt();
  session.on("film", film);
  session.on("open", open);
  // A retry that succeeds must not cut into other work.
  session.on("arrived", (recording) => {
    if (session.tab === "record" && !draft.edits && !booth.isTaking) open(recording);
    else showOutcome(find("#general"), words.leftAsDraft);
  });
  session.on("tab", (name) => {
    showStep();
    if (name === "record") plan.load();
  });
  session.on("undone", async () => {
    if (session.tab === "record") plan.load();
    if (draft.edits) draft.show(await session.ask(`recordings/${draft.edits.recording.id}`));
  });
}
