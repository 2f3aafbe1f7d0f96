// A socket to the room that comes back by itself for as long as the room exists.

const REFUSED = 1008;
const TIMEOUT_MS = 5000;
const CHECK_EVERY_MS = 10000;

export class InvalidLink extends Error {}

// Spread out, so that a whole class does not return in the same instant.
const pause = () => new Promise((resolve) => setTimeout(resolve, 500 + 1000 * Math.random()));

async function ask() {
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const reply = await fetch(`${location.pathname}/about`, { signal });
    return { ok: reply.ok, status: reply.status, room: reply.ok && (await reply.json()) };
  } catch {
    return null;
  }
}

// Waits for the server. A browser hides why a socket failed, so this is also how to find out.
export async function describeRoom(onUnreachable = () => {}) {
  for (;;) {
    const reply = await ask();
    if (reply?.status === 404) throw new InvalidLink();
    if (reply?.ok) return reply.room;
    onUnreachable();
    await pause();
  }
}

// Ends only by throwing InvalidLink.
export async function stayConnected(path, { onOpen, onMessage, onClose = () => {} }) {
  for (;;) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/${path}`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => onOpen(socket);
    socket.onmessage = ({ data }) => onMessage(typeof data === "string" ? JSON.parse(data) : data);
    const { code } = await ending(socket);
    socket.onopen = socket.onmessage = null;
    socket.close();
    onClose();
    if (code === REFUSED) throw new InvalidLink();
    await pause();
    await describeRoom();
  }
}

// A socket whose network has gone stays open and silent, just like a quiet room. So the server
// is asked now and then, and two failures in a row end the connection.
async function ending(socket) {
  let timer;
  let failures = 0;
  const event = await new Promise((resolve) => {
    socket.onclose = resolve;
    timer = setInterval(async () => {
      const reply = await ask();
      failures = reply?.ok ? 0 : failures + 1;
      if (failures >= 2) resolve({});
    }, CHECK_EVERY_MS);
  });
  clearInterval(timer);
  return event;
}
