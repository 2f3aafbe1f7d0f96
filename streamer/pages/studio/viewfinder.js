// The live view and the choice of camera. The camera is on only while its picture can be seen.

import { find } from "../notices.js";
import { remembered } from "../storage.js";
import { listCameras, openCamera } from "./camera.js";

export class Viewfinder {
  #video = find("#viewfinder video");
  #chosen = remembered("camera", "", "studio");
  #words;
  #onLost;
  #opening = null;

  constructor(words, onLost) {
    this.#words = words;
    this.#onLost = onLost;
    navigator.mediaDevices?.addEventListener("devicechange", () => this.#list());
    this.#list();
  }

  choose(deviceId) {
    this.#chosen.value = deviceId;
    this.release();
  }

  // Gives the stream, or null if it was released before it had opened.
  open() {
    if (this.#opening) return this.#opening;
    const opening = openCamera(this.#chosen.value).then(
      (stream) => {
        if (this.#opening === opening) return this.#show(stream);
        stream.getTracks()[0].stop();
        return null;
      },
      (error) => {
        if (this.#opening === opening) this.#opening = null;
        throw error;
      },
    );
    return (this.#opening = opening);
  }

  release() {
    this.#opening = null;
    this.#video.srcObject?.getTracks()[0].stop();
    this.#show(null);
  }

  #show(stream) {
    const [on, off] = [find("#camera-on"), find("#camera-off")];
    if ([on, off].includes(document.activeElement)) find("#shoot").focus({ preventScroll: true });
    this.#video.srcObject = stream;
    this.#video.hidden = off.hidden = !stream;
    on.hidden = Boolean(stream);
    if (!stream) return null;
    stream.getTracks()[0].onended = this.#onLost;
    this.#video.play().catch(() => {});
    this.#list();
    return stream;
  }

  async #list() {
    const cameras = await listCameras();
    const inUse = this.#video.srcObject?.getTracks()[0].getSettings().deviceId ?? this.#chosen.value;
    const options = cameras.map(({ label, deviceId }) => new Option(label || this.#words.camera, deviceId, false, deviceId === inUse));
    find("#cameras").replaceChildren(...(options.length ? options : [new Option(this.#words.usualCamera, "")]));
  }
}
