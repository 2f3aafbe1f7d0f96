// What a kiosk's page asks of its server.

import { InvalidLink, describeRoom, request } from "../connection.js";
import { notify } from "../notices.js";

const TIMEOUT_MS = 15000;
const RETRY_MS = 1000;

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

// Waits for the server.
export async function describeSide(side, secret) {
  for (;;) {
    try {
      return await (await request(`kiosk/${side}`, { secret })).json();
    } catch (error) {
      if ([401, 404].includes(error.status)) throw new InvalidLink();
    }
    await sleep(RETRY_MS);
    await describeRoom();
  }
}

// Gives `act(side, action, fields)`, which resolves to whether it was done and says why not,
// unless it is `quiet`. Actions go one at a time, so that two quick taps keep their order.
export function actions(words, secret) {
  let last = Promise.resolve();
  return (side, action, { quiet = false, ...fields } = {}) => {
    const send = async () => {
      const options = { method: "POST", secret, json: { action, ...fields }, signal: AbortSignal.timeout(TIMEOUT_MS) };
      try {
        await request(`kiosk/${side}`, options);
        return true;
      } catch ({ status, message }) {
        if (!quiet) notify(status === 503 ? words.busy : status ? message : words.unreachable);
        return false;
      }
    };
    return (last = last.then(send));
  };
}
