// What the studio's page says. `reasons` puts the server's commoner refusals in a teacher's words.

export { chinese } from "./chinese.js";
export { english } from "./english.js";
