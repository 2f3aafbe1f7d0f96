// The choice of microphone: one of this browser's, or in the first room one of the server's.

import { listMicrophones } from "../microphone.js";
import { find } from "../notices.js";
import { remembered } from "../storage.js";

const USUAL = { isServers: false, id: "", name: "" };

export class Devices {
  #session;
  #select = find("#device");
  #kept = remembered("microphone", USUAL);
  #chosen = this.#kept.value;
  #found = [];
  #listed = null;

  constructor(session, onChoice) {
    this.#session = session;
    this.#select.onchange = () => {
      this.#kept.value = this.#chosen = JSON.parse(this.#select.value);
      onChoice();
    };
    this.#select.onfocus = () => this.look();
    navigator.mediaDevices?.addEventListener("devicechange", () => this.look());
    session.on("settings", () => this.#show());
    this.look();
  }

  // `{ isServers, id, name }`. One that has been unplugged stays chosen, and fails when it is opened:
  // another microphone may stand where nobody expects to be heard.
  get chosen() {
    return this.#chosen;
  }

  // The server's microphone was turned on by other means.
  adopt({ name, device }) {
    if (this.#chosen.isServers && this.#chosen.name === name) return;
    this.#chosen = { isServers: true, id: device, name };
    this.#show();
  }

  async look() {
    // A server without sound hardware simply offers none.
    const asking = this.#session.settings.is_first ? this.#session.ask("microphone").catch(() => null) : null;
    const [own, servers] = await Promise.all([listMicrophones(), asking]);
    this.#found = [
      ...own.filter(({ deviceId }) => deviceId !== "default").map(({ deviceId, label }) => ({ isServers: false, id: deviceId, name: label })),
      ...(servers?.devices ?? []).map(({ device, name }) => ({ isServers: true, id: device, name })),
    ];
    this.#show();
  }

  #show() {
    const { words } = this.#session;
    const isChosen = ({ isServers, id, name }) =>
      isServers === this.#chosen.isServers && (isServers ? name === this.#chosen.name : id === this.#chosen.id);
    const devices = [USUAL, ...this.#found];
    if (!devices.some(isChosen)) devices.push(this.#chosen);
    // Filling the list again would close it under the user's finger.
    if (this.#listed !== (this.#listed = JSON.stringify([words.lang, devices]))) {
      const name = (device) => (device.isServers ? words.atServer(device.name) : device.name || words.thisDevice);
      this.#select.replaceChildren(...devices.map((device) => new Option(name(device), JSON.stringify(device))));
    }
    const exact = devices.findIndex((device) => isChosen(device) && device.id === this.#chosen.id);
    this.#select.selectedIndex = exact < 0 ? devices.findIndex(isChosen) : exact;
  }
}
