// One short recording from the browser's microphone.

import { openMicrophone } from "./microphone.js";

// Gives a function that ends it, and gives `{ rate, blob }` of 16-bit PCM. `onLevel` gets each
// block's peak and the seconds left. The caller is to end it at `onFull` and at `onLost`.
export async function recordSound({ seconds, onLevel, onFull, onLost }) {
  const blocks = [];
  let samples = 0;
  const onSound = (pcm, peak) => {
    samples += pcm.byteLength / 2;
    const left = seconds - samples / rate;
    if (left < 0) return onFull();
    blocks.push(pcm);
    onLevel(peak, left);
  };
  const { rate, close } = await openMicrophone({ onSound, onLost });
  return () => {
    close();
    return { rate, blob: new Blob(blocks) };
  };
}
