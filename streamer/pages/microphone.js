// The browser's microphone, as 16-bit mono PCM at the device's own rate.

// `word` names the advice among the common wording.
export class MicrophoneFault extends Error {
  constructor(word) {
    super(word);
    this.word = word;
  }
}

// Peaks, as shares of full scale: below the first nothing is heard, and from the second it is distorted.
export const [SOUND, CLIPPED] = [0.02, 0.98];

export const canUseMicrophone = () => Boolean(navigator.mediaDevices);

// They have names only once the page has been allowed one.
export async function listMicrophones() {
  const devices = (await navigator.mediaDevices?.enumerateDevices()) ?? [];
  return devices.filter((device) => device.kind === "audioinput" && device.deviceId);
}

// `onSound` gets each 30 ms as an ArrayBuffer, and its peak from 0 to 1. `onGap` is called when the
// system interrupts the sound, as for a telephone call. Gives `{ rate, close }`.
export async function openMicrophone({ deviceId, onSound, onGap, onLost }) {
  if (!canUseMicrophone()) throw new MicrophoneFault("microphoneInsecure");
  // These are made for calls, and blur what the recogniser listens for.
  const plain = { echoCancellation: false, noiseSuppression: false, autoGainControl: false };
  const audio = deviceId ? { ...plain, deviceId: { exact: deviceId } } : plain;
  const stream = await navigator.mediaDevices.getUserMedia({ audio }).catch(({ name }) => {
    throw new MicrophoneFault(name === "NotAllowedError" ? "microphoneDenied" : "microphoneMissing");
  });
  const [track] = stream.getAudioTracks();
  const context = new AudioContext();
  let node = null;
  const close = () => {
    context.onstatechange = track.onended = track.onmute = track.onunmute = null;
    if (node) node.port.onmessage = null;
    track.stop();
    if (context.state !== "closed") context.close();
  };
  const fail = (word) => {
    close();
    throw new MicrophoneFault(word);
  };
  await context.audioWorklet.addModule("/pages/pcm-worklet.js").catch(() => fail("unreachable"));
  if (track.readyState === "ended") fail("microphoneMissing");
  const mono = { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" };
  node = new AudioWorkletNode(context, "pcm", mono);
  node.port.onmessage = ({ data }) => onSound(data.pcm, data.peak);
  context.createMediaStreamSource(stream).connect(node);
  context.resume();
  context.onstatechange = () => {
    if (context.state === "running") return;
    onGap?.();
    context.resume().catch(() => {});
  };
  track.onmute = track.onunmute = () => onGap?.();
  track.onended = () => {
    close();
    onLost?.();
  };
  return { rate: context.sampleRate, close };
}

// Where a peak stands on a level meter, from 0 at -60 dB to 1 at full scale.
export const meterValue = (peak) => Math.max(0, 1 + Math.log10(peak) / 3);
