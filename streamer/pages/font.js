// A device with no Chinese font would show captions as boxes. Only such a device fetches the
// server's font, which is large.

function picture(character) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = "20px sans-serif";
  pen.fillText(character, 0, 20);
  return pen.getImageData(0, 0, 24, 24).data.join();
}

// Each window has fonts of its own.
export function addSpareFont(target = window) {
  const face = new target.FontFace("Spare", `url(${location.origin}/font)`, { weight: "100 900" });
  target.document.fonts.add(face);
  return face.load();
}

export async function ensureChineseFont() {
  if (picture("手") !== picture("語")) return;
  await addSpareFont();
  // First choice, not a fallback: Chromium would keep the boxes that it has already laid out.
  document.documentElement.style.setProperty("--font", "Spare");
}
