// The browser's microphone and the server's, behind one `setOpen`. Each comes back by itself.
// `onFault` gets what is wrong, or "" when nothing is.

import { sleep } from "../connection.js";
import { MicrophoneFault } from "../microphone.js";
import { explain } from "../notices.js";
import { speakInto } from "../speaking.js";
import { actions } from "./actions.js";

const RETRY_MS = 1500;
const RENEW_MS = 500; // the server closes a microphone that no page keeps asking for

export function browserMicrophone({ secret, words, isHandsFree, onLevel, onFault }) {
  let isOpen = isHandsFree;
  let speaking = null;

  // Resolves to the fault that ended it, or to null if the link is no longer valid.
  const listen = () =>
    new Promise((resolve, reject) => {
      const onLost = () => resolve(words.microphoneLost);
      const onRefused = (message) => resolve(message && explain({ message }, words));
      speakInto(secret, { muted: !isOpen, onLevel, onLost, onRefused }).then((opened) => {
        (speaking = opened).setMuted(!isOpen);
        onFault("");
      }, reject);
    });

  (async () => {
    for (;;) {
      const fault = await listen().catch((error) =>
        error instanceof MicrophoneFault && error.word !== "microphoneMissing" ? words[error.word] : words.microphoneLost,
      );
      speaking = null;
      onLevel(0);
      onFault(fault ?? words.invalid);
      if (fault === null || fault === words.microphoneInsecure) return;
      do await sleep(RETRY_MS);
      while (fault === words.microphoneDenied && !(await isAllowed())); // or it would keep asking
    }
  })();

  return {
    setOpen(wanted) {
      isOpen = wanted;
      speaking?.setMuted(!isOpen);
    },
  };
}

async function isAllowed() {
  const permission = await navigator.permissions.query({ name: "microphone" }).catch(() => null);
  return permission?.state === "granted";
}

export function serverMicrophone({ secret, words, onLevel, onFault }) {
  const act = actions(words, secret); // apart from the page's others, so that none holds it up
  let isOpen = false;
  let isOff = false;
  let unanswered = 0;
  const send = async () => {
    unanswered++;
    await act("staff", isOpen ? "hold" : "release", { quiet: true });
    unanswered--;
  };
  // Either request also has the server open its device, if it has not yet.
  setInterval(() => (isOpen || isOff) && !unanswered && send(), RENEW_MS);
  return {
    setOpen(wanted) {
      isOpen = wanted;
      send();
    },
    takeStatus(status) {
      isOff = !status;
      onLevel(status?.level ?? 0);
      onFault(status?.lost ? words.microphoneLost : "");
    },
  };
}
