// A device with no Chinese font would show captions as boxes. Only such a device fetches the
// server's font, which is large.

function picture(character) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = "20px sans-serif";
  pen.fillText(character, 0, 20);
  return pen.getImageData(0, 0, 24, 24).data.join();
}

export function ensureChineseFont() {
  if (picture("手") !== picture("語")) return;
  const ranges = { unicodeRange: "U+2E80-FFEF, U+20000-3FFFF", weight: "100 900", display: "swap" };
  document.fonts.add(new FontFace("Spare", "url(/font)", ranges));
  document.documentElement.style.setProperty("--spare-font", "Spare");
}
