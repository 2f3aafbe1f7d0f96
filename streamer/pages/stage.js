// The signer, the glosses and the captions of a room, live. Every page that watches has one.

import { Captions } from "./captions.js";
import { stayConnected } from "./connection.js";
import { Glosses } from "./glosses.js";
import { putWords } from "./language.js";
import { Player } from "./player.js";

const PARTS = `
  <div id="stage">
    <video muted playsinline disableremoteplayback data-label="signer"></video>
    <p id="waiting"></p>
  </div>
  <ol id="glosses" tabindex="0" data-label="glosses"></ol>
  <div id="captions" role="log" tabindex="0" data-label="captions"></div>`;

// Its events, each with a `detail`: "state" ("live" or "disconnected"), "room" (a new description),
// and every event of the watch socket under its own type.
export class Stage extends EventTarget {
  #root;
  #room;
  #words;
  #captions;
  #glosses;
  #player = null;
  #socket = null;

  // `root` is an empty element of the class "watching", and its page gives it a size.
  constructor(root, room, words) {
    super();
    this.#root = root;
    this.#room = room;
    root.innerHTML = PARTS;
    this.video = root.querySelector("video");
    this.video.muted = true;
    this.#words = { ...words };
    this.#captions = new Captions(root.querySelector("#captions"), this.#words);
    const onSentence = (sentence) => this.#captions.markSigning(sentence);
    this.#glosses = new Glosses(root.querySelector("#glosses"), this.video, onSentence);
    this.video.addEventListener("loadeddata", () => (root.querySelector("#waiting").textContent = ""));
    this.setWords(words);
  }

  setWords(words) {
    putWords(Object.assign(this.#words, words), this.#root);
  }

  // Ends only by throwing InvalidLink. A `preview` is not counted among the viewers.
  watch({ preview = false } = {}) {
    return stayConnected(`watch?history=1${preview ? "&preview" : ""}`, {
      onOpen: (socket) => this.#open(socket),
      onMessage: (message) => this.#take(message),
      onReturn: (room) => this.#take({ type: "room", ...room }),
      onClose: () => {
        this.#captions.dropPartial();
        this.#tell("state", "disconnected");
      },
    });
  }

  // Gives whether it was connected.
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  #open(socket) {
    const playable = Player.supports(this.#room.mime_type);
    this.#socket = socket;
    this.#root.querySelector("#waiting").textContent = playable ? this.#words.waiting : this.#words.noVideo;
    this.#player?.close();
    this.#glosses.reset();
    // A new connection begins at a key frame, which also cures a failed decoder.
    if (playable) this.#player = new Player(this.video, this.#room.mime_type, () => socket.close());
    this.#tell("state", "live");
  }

  #take(message) {
    if (message instanceof ArrayBuffer) return this.#player?.append(message);
    const { type } = message;
    if (["caption", "skipped", "rejected"].includes(type)) this.#captions[type](message);
    else if (type === "idle") this.#player?.rest();
    else if (type === "room") this.#describe(message);
    else if (type === "reset") this.#reset();
    else if (type === "sign" && this.#player) {
      if (message.index === 0) this.#player.beginSentence(message.start);
      this.#glosses.add(message);
    }
    this.#tell(type, message);
  }

  #describe(room) {
    if (room.stream !== this.#room.stream) this.#captions.beginStream();
    this.#room = room;
  }

  #reset() {
    this.#captions.clear();
    this.#glosses.reset();
    this.#player?.forget();
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
