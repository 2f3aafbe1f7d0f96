// The browser's microphone, sent into the room over a socket of its own.

import { stayConnected } from "./connection.js";
import { openMicrophone } from "./microphone.js";

const MAX_WAITING_SECONDS = 5; // of sound that has not left; newer sound is dropped
const END = JSON.stringify({ type: "end" });

// Sound on its way out. The server is told of every gap, so that it rejects the sentence around
// it: the missing word may have been "not".
class Outlet {
  #format;
  #limit;
  #socket = null;
  #early = []; // what comes before the first connection; null once that is made or overdue
  #isAnnounced = false;
  #isStalled = false;
  #hasGap = false;

  constructor(rate) {
    this.#format = { type: "audio", rate, channels: 1 };
    this.#limit = 2 * rate * MAX_WAITING_SECONDS;
  }

  get #isOpen() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  connect(socket) {
    const early = this.#early ?? [];
    [this.#socket, this.#early, this.#isAnnounced] = [socket, null, false];
    for (const message of early) message === END ? this.end() : this.sound(message);
  }

  // Gives whether the sound is on its way.
  sound(pcm) {
    if (this.#early && this.#early.length * pcm.byteLength < this.#limit) return this.#early.push(pcm) > 0;
    // A stalled socket must empty first, or the sound would arrive late and in scraps.
    this.#isStalled = !this.#isOpen || this.#socket.bufferedAmount > (this.#isStalled ? 0 : this.#limit);
    if (this.#isStalled) this.lose();
    else this.#send(pcm);
    return !this.#isStalled;
  }

  lose() {
    if (this.#early?.length) this.#early = null;
    this.#hasGap = true;
  }

  end() {
    if (this.#early) return void this.#early.push(END);
    if (this.#isOpen && this.#isAnnounced) this.#send(END);
    this.#hasGap = false;
  }

  // The format is announced only with the first sound, since it makes the server load its model.
  #send(message) {
    if (this.#hasGap || !this.#isAnnounced) {
      this.#socket.send(JSON.stringify({ ...this.#format, resumed: this.#hasGap }));
    }
    this.#socket.send(message);
    [this.#isAnnounced, this.#hasGap] = [true, false];
  }
}

// Gives `{ setMuted, setHeld, close }`, or throws MicrophoneFault. Muting ends the utterance, as for
// push-to-talk. While `held`, the level is still told but the sound is lost. `onFlow` gets whether
// sound reaches the server, when that changes. `onRefused` gets the server's reason, or null if the
// link is not valid.
export async function speakInto(secret, options) {
  const { deviceId, onLevel, onFlow, onLost, onRefused } = options;
  let { muted = false, held = false } = options;
  let flows = true;
  const finished = new AbortController();
  const microphone = await openMicrophone({
    deviceId,
    onSound(pcm, peak) {
      onLevel?.(muted ? 0 : peak);
      if (muted) return;
      if (held) outlet.lose();
      else if (outlet.sound(pcm) !== flows) onFlow?.((flows = !flows));
    },
    onGap: () => muted || outlet.lose(),
    onLost() {
      outlet.lose();
      close();
      onLost?.();
    },
  });
  const outlet = new Outlet(microphone.rate);
  const close = () => {
    microphone.close();
    outlet.end();
    finished.abort();
  };
  const refuse = (reason) => {
    if (finished.signal.aborted) return;
    close();
    onRefused?.(reason);
  };
  stayConnected(`speak?secret=${encodeURIComponent(secret)}`, {
    signal: finished.signal,
    onOpen: (socket) => outlet.connect(socket),
    onClose: () => muted || outlet.lose(),
    onMessage: ({ message, passing }) => passing || refuse(message),
  }).catch(() => refuse(null));
  return {
    close,
    setHeld: (wanted) => (held = wanted),
    setMuted(wanted) {
      if (wanted && !muted) outlet.end();
      muted = wanted;
    },
  };
}
