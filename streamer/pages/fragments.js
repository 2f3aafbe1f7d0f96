// Reads the times of the server's MP4 fragments (ISO/IEC 14496-12, section 8.8).

const NOT_KEY = 0x10000;

// The contents of the box that `path` leads to.
function box(view, ...path) {
  if (!path.length) return view;
  for (let at = 0; ; at += view.getUint32(at)) {
    const start = view.byteOffset + at;
    if (String.fromCharCode(...new Uint8Array(view.buffer, start + 4, 4)) === path[0]) {
      return box(new DataView(view.buffer, start + 8, view.getUint32(at) - 8), ...path.slice(1));
    }
  }
}

export function ticksPerSecond(initSegment) {
  return box(new DataView(initSegment), "moov", "trak", "mdia", "mdhd").getUint32(12);
}

// In seconds. Each sample of the run has a duration, a size and flags, and all last equally long.
export function readFragment(bytes, ticks) {
  const track = box(new DataView(bytes), "moof", "traf");
  const run = box(track, "trun");
  const start = Number(box(track, "tfdt").getBigUint64(4)) / ticks;
  const end = start + (run.getUint32(4) * run.getUint32(12)) / ticks;
  return { bytes, start, end, isKey: !(run.getUint32(20) & NOT_KEY) };
}
