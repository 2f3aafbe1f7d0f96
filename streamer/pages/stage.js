// The signer, the glosses and the captions of a room, live. Every page that watches has one.

import { Captions } from "./captions.js";
import { stayConnected } from "./connection.js";
import { Glosses } from "./glosses.js";
import { languageTag, putWords } from "./language.js";
import { Player } from "./player.js";

const SETTLE_MS = 1000; // by then a new connection has brought its history and any video under way

const PARTS = `
  <div id="stage">
    <video muted playsinline disableremoteplayback data-label="signer"></video>
    <p id="waiting"></p>
  </div>
  <ol id="glosses" tabindex="0" data-label="glosses"></ol>
  <div id="captions" role="log" tabindex="0" data-label="captions"></div>`;

// Its events, each with a `detail`: "state" ("live", "disconnected", or "roomLost" while a relay has
// lost the room), "room" (a new description), "position" (see Player), and every other event of the
// watch socket under its own type.
export class Stage extends EventTarget {
  #root;
  #room;
  #words = {};
  #offersReplay;
  #captions;
  #glosses;
  #player;
  #socket = null;
  #state = "connecting";
  #needsHeader = false;
  #settling;
  #marked = "";

  // `root` is an empty element of the class "watching", and its page gives it a size.
  constructor(root, room, words, { offersReplay = false } = {}) {
    super();
    this.#root = root;
    this.#room = room;
    this.#offersReplay = offersReplay;
    root.innerHTML = PARTS;
    this.video = root.querySelector("video");
    this.video.muted = true;
    this.#captions = new Captions(root.querySelector("#captions"), this.#words);
    this.#player = new Player(this.video, {
      onSign: (sign) => this.#glosses.add(sign),
      onBlank: () => this.#blank(),
      onChange: () => this.#mark(),
      onFailure: () => this.#socket.close(), // a new connection begins at a key frame
    });
    const onSentence = (sentence) => this.#captions.markSigning(sentence);
    this.#glosses = new Glosses(root.querySelector("#glosses"), this.video, onSentence);
    this.video.addEventListener("loadeddata", () => this.#explain());
    this.#describe(room);
    this.setWords(words);
  }

  setWords(words) {
    putWords(Object.assign(this.#words, words), this.#root);
    this.#captions.redraw();
    this.#explain();
  }

  showZhuyin(isOn) {
    this.#captions.redraw(isOn);
  }

  setSpeed(speed) {
    this.#player.speed = speed;
  }

  // The number of the sentence on screen, unless it is from before a restart.
  get sentence() {
    const [stream, number] = this.#player.position.sentence?.split(" ") ?? [];
    return stream === this.#room.stream ? Number(number) : null;
  }

  // `sentence` is the data-sentence of a caption's button; without it, the last one.
  // Gives whether there was one to replay.
  replay(sentence) {
    return this.#player.replay(sentence);
  }

  goLive() {
    this.#player.goLive();
    this.showNewestCaption();
  }

  // Forgets the captions and the video so far, as a `reset` from the room does.
  clear() {
    this.#captions.clear();
    this.#player.forget();
  }

  showNewestCaption() {
    this.#captions.showNewest();
  }

  // Ends only by throwing InvalidLink. A `preview` is not counted among the viewers.
  watch({ preview = false } = {}) {
    return stayConnected(`watch?history=1${preview ? "&preview" : ""}`, {
      onOpen: (socket) => this.#open(socket),
      onMessage: (message) => (message instanceof ArrayBuffer ? this.#play(message) : this.#take(message)),
      onReturn: (room) => this.#take({ type: "room", ...room }),
      onClose: () => {
        clearTimeout(this.#settling);
        this.#captions.expectRepeats();
        this.#interrupt("disconnected");
      },
    });
  }

  // Gives whether it was connected.
  send(message) {
    const isOpen = this.#socket?.readyState === WebSocket.OPEN;
    if (isOpen) this.#socket.send(JSON.stringify(message));
    return isOpen;
  }

  get #canPlay() {
    return Player.supports(this.#room.mime_type);
  }

  #open(socket) {
    const note = this.#socket && this.#canPlay ? "missed" : null;
    this.#socket = socket;
    this.#needsHeader = true;
    this.#settling = setTimeout(() => {
      this.#player.settle();
      this.#mark();
      this.#captions.settle(this.#player.underWay, note);
    }, SETTLE_MS);
    this.#enter("live");
  }

  #interrupt(state) {
    this.#captions.dropPartial();
    this.#player.rest();
    this.#enter(state);
  }

  #enter(state) {
    this.#tell("state", (this.#state = state));
  }

  #play(bytes) {
    if (!this.#needsHeader) this.#player.append(bytes);
    else if (this.#canPlay) this.#player.begin(this.#room.stream, this.#room.mime_type, bytes);
    this.#needsHeader = false;
  }

  #take(message) {
    const { type } = message;
    if (type === "error" && message.unreachable) return this.#interrupt("roomLost");
    if (type === "room" && this.#state === "roomLost") this.#enter("live");
    // Numbers begin again when the server restarts.
    const own = { ...message, sentence: `${this.#room.stream} ${message.sentence}` };
    if (["caption", "skipped", "rejected"].includes(type)) {
      const isNews = this.#captions[type](own);
      if (isNews && (own.replaces || own.reason === "stopped")) this.#player.withdraw(own.sentence);
      this.#mark();
    } else if (type === "sign") {
      this.#player.addSign(own);
      this.#captions.markLeftOut(own.sentence, own.left_out ?? []);
    } else if (type === "idle") this.#player.rest();
    else if (type === "room") this.#describe(message);
    else if (type === "reset") this.clear();
    this.#tell(type, message);
  }

  #describe(room) {
    if (room.stream !== this.#room.stream) this.#socket?.close(); // its video has a header of its own
    this.#room = room;
    this.#captions.language = this.#root.querySelector("#glosses").lang = languageTag(room.language);
  }

  #blank() {
    this.#glosses.reset();
    this.#explain();
    this.#mark();
  }

  #explain() {
    const reason = this.#canPlay ? this.#words.waiting : this.#words.noVideo;
    const isBlank = this.video.readyState < HTMLMediaElement.HAVE_CURRENT_DATA && !this.#player.takes.length;
    this.#root.querySelector("#waiting").textContent = isBlank ? reason : "";
  }

  #mark() {
    const noteOf = (take) => (take.isBroken ? "missedPart" : take.state === "missed" ? "missed" : null);
    const notes = this.#player.takes.map((take) => [take.sentence, noteOf(take)]);
    const replayable = this.#offersReplay ? this.#player.replayable.map((take) => take.sentence) : [];
    const marked = JSON.stringify([notes, replayable]);
    if (marked !== this.#marked) this.#captions.markTakes(new Map(notes), new Set(replayable));
    this.#marked = marked;
    this.#tell("position", { ...this.#player.position, canReplay: replayable.length > 0 });
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }
}
