// A device with no Chinese font would show captions as boxes. Only such a device fetches the
// server's font, which is large.

const SIZE = 20;

function draw(character) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `${SIZE}px sans-serif`;
  pen.fillText(character, 0, SIZE);
  return { picture: pen.getImageData(0, 0, SIZE, SIZE).data.join(), width: pen.measureText(character).width };
}

// Chromium's boxes are all alike. Firefox's hold the character's code, but are not square.
function hasChineseFont() {
  const [one, other] = [draw("手"), draw("語")];
  return one.picture !== other.picture && one.width > 0.9 * SIZE;
}

// Each window has fonts of its own.
export function addSpareFont(target = window) {
  const face = new target.FontFace("Spare", `url(${location.origin}/font)`, { weight: "100 900" });
  target.document.fonts.add(face);
  return face.load();
}

export async function ensureChineseFont() {
  if (hasChineseFont()) return;
  await addSpareFont();
  // First choice, not a fallback: Chromium would keep the boxes that it has already laid out.
  document.documentElement.style.setProperty("--font", "Spare");
}
