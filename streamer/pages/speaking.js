// The browser's microphone, sent into the room over a socket of its own.

import { stayConnected } from "./connection.js";
import { openMicrophone } from "./microphone.js";

// Opens muted if asked. Gives `{ setMuted, close }`; muting ends the utterance, as for push-to-talk.
// Throws MicrophoneFault. `onRefused` gets the server's reason, or null if the link is not valid.
export async function speakInto(secret, { deviceId, muted = false, onLevel, onLost, onRefused }) {
  const finished = new AbortController();
  let socket = null;
  const send = (message) => socket?.readyState === WebSocket.OPEN && socket.send(message);
  const microphone = await openMicrophone({
    deviceId,
    onSound(pcm, peak) {
      onLevel?.(muted ? 0 : peak);
      if (!muted) send(pcm);
    },
    onLost() {
      finished.abort();
      onLost?.();
    },
  });
  const close = () => {
    microphone.close();
    finished.abort();
  };
  const refuse = (reason) => {
    close();
    onRefused?.(reason);
  };
  stayConnected(`speak?secret=${encodeURIComponent(secret)}`, {
    signal: finished.signal,
    onOpen(opened) {
      socket = opened;
      send(JSON.stringify({ type: "audio", rate: microphone.rate, channels: 1 }));
    },
    onMessage: ({ message, passing }) => passing || refuse(message),
  }).catch(() => refuse(null));
  return {
    close,
    setMuted(wanted) {
      if (wanted && !muted) send(JSON.stringify({ type: "end" }));
      muted = wanted;
    },
  };
}
