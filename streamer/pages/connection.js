// Requests to the page's room, and sockets that come back by themselves while the room exists.

const REFUSED = 1008;
const TIMEOUT_MS = 5000;
const CHECK_EVERY_MS = 10000;

export const ROOM = location.pathname.split("/").slice(0, 3).join("/");

export class InvalidLink extends Error {}
export class WrongSecret extends InvalidLink {}

// The server's reason is the message. The status is 0 if the server could not be reached.
export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

// The secret leaves the address bar, which may be on a projector or be copied to viewers.
// The tab's history entry keeps it through a reload.
export function takeSecret() {
  const secret = new URLSearchParams(location.hash.slice(1)).get("secret") ?? history.state?.secret;
  history.replaceState({ secret }, "", location.pathname + location.search);
  addEventListener("hashchange", () => location.reload());
  return secret;
}

// It lasts through a reload, and so does the secret in the history's state.
export function putInAddress(name, value) {
  const address = new URL(location.href);
  address.searchParams.set(name, value);
  history.replaceState(history.state, "", address);
}

export const bearer = (secret) => `Bearer ${encodeURIComponent(secret)}`;

// A path with no leading slash is the room's. `json` or `body` is sent. Gives the Response.
export async function request(path, { secret, json, ...options } = {}) {
  const headers = secret ? { Authorization: bearer(secret) } : {};
  if (json !== undefined) options.body = JSON.stringify(json);
  const address = path.startsWith("/") ? path : `${ROOM}/${path}`;
  const reply = await fetch(address, { headers, ...options }).catch((error) => {
    throw error.name === "AbortError" ? error : new Refusal(error.message, 0);
  });
  if (reply.ok) return reply;
  const reason = await reply.json().catch(() => ({}));
  throw new Refusal(reason.message ?? reply.statusText, reply.status);
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Spread out, so that a whole class does not return in the same instant.
export const pause = (ms = 1000) => sleep(ms * (0.5 + Math.random()));

const askAbout = async () => (await request("about", { signal: AbortSignal.timeout(TIMEOUT_MS) })).json();

async function untilAnswered(ask, onUnreachable) {
  for (;;) {
    try {
      return await ask();
    } catch (error) {
      if (error.status === 401) throw new WrongSecret();
      if (error.status === 404) throw new InvalidLink();
    }
    onUnreachable?.();
    await pause();
  }
}

// These two wait for the server, and give its JSON. A browser hides why a socket failed, so
// describing the room is also how to find out.
export const describeRoom = (onUnreachable) => untilAnswered(askAbout, onUnreachable);
export const describe = (path, secret) => untilAnswered(async () => (await request(path, { secret })).json());

// Ends when `signal` aborts, or by throwing InvalidLink. `onReturn` gets the room's description
// before each connection but the first.
export async function stayConnected(path, { onOpen, onMessage, onClose, onReturn, signal }) {
  while (!signal?.aborted) {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${ROOM}/${path}`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => onOpen?.(socket);
    socket.onmessage = ({ data }) => onMessage(typeof data === "string" ? JSON.parse(data) : data);
    const { code } = await ending(socket, signal);
    socket.onopen = socket.onmessage = null;
    socket.close();
    if (signal?.aborted) return;
    onClose?.();
    if (code === REFUSED) throw new InvalidLink();
    await pause();
    const room = await describeRoom();
    onReturn?.(room);
  }
}

// A socket whose network has gone stays open and silent, just like a quiet room. So the server
// is asked now and then, and two failures in a row end the connection.
async function ending(socket, signal) {
  let timer;
  let end;
  let failures = 0;
  const event = await new Promise((resolve) => {
    socket.onclose = end = resolve;
    signal?.addEventListener("abort", end);
    timer = setInterval(async () => {
      failures = await askAbout().then(
        () => 0,
        () => failures + 1,
      );
      if (failures >= 2) resolve({});
    }, CHECK_EVERY_MS);
  });
  clearInterval(timer);
  signal?.removeEventListener("abort", end);
  return event;
}

export function onInvalidLink(action) {
  return (error) => {
    if (!(error instanceof InvalidLink)) throw error;
    action(error);
  };
}
