// A device with no Chinese font would show captions as boxes. Only such a device fetches the
// server's font, which is large.

function picture(character) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = "20px sans-serif";
  pen.fillText(character, 0, 20);
  return pen.getImageData(0, 0, 24, 24).data.join();
}

export async function ensureChineseFont() {
  if (picture("手") !== picture("語")) return;
  const face = new FontFace("Spare", "url(/font)", { weight: "100 900" });
  document.fonts.add(await face.load());
  // First choice, not a fallback: Chromium would keep the boxes that it has already laid out.
  document.documentElement.style.setProperty("--font", "Spare");
}
