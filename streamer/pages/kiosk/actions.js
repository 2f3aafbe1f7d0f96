// What a kiosk's page asks of its server.

import { request } from "../connection.js";
import { explain, notify } from "../notices.js";

const TIMEOUT_MS = 15000;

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
      } catch (error) {
        if (!quiet) notify(error.status === 503 ? words.busy : explain(error, words));
        return false;
      }
    };
    return (last = last.then(send));
  };
}
