// 16-bit mono PCM as a file that other programs open.

export function wavOf(pcm, rate) {
  const number = (value) => new Uint32Array([value]);
  const format = [new Uint16Array([1, 1]), number(rate), number(2 * rate), new Uint16Array([2, 16])];
  return new Blob(["RIFF", number(36 + pcm.size), "WAVEfmt ", number(16), ...format, "data", number(pcm.size), pcm], { type: "audio/wav" });
}
