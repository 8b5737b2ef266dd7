// The live socket. It comes back by itself after a lost network, a locked screen or a restart of the box.

import { Stream } from "./stream.js";
import { say } from "./wording.js";

const RETRY_MS = 700;
const LONGEST_ATTEMPT_MS = 4000;
const SILENT_SOCKET_MS = 1500;
const ASK_AGAIN_MS = 1000;

/**
 * The messages that the box sends, by their `type`.
 * @typedef {object} Messages
 * @property {import("../games/contract.js").BoxState} state
 * @property {Views.EventView} event
 * @property {Views.Invitation} invitation
 * @property {Views.HostView} host
 * @property {Views.SoundLevel} level
 * @property {Views.Frame} frame
 * @property {Views.OwnersPin} pin
 * @property {Views.ScreenNumber} unpaired
 * @property {Views.Paired} paired
 * @property {Views.Welcome} welcome
 * @property {Views.JoinRefused} refused
 * @property {Views.Dismissed} dismissed
 * @property {Views.Ping} ping
 * @property {Views.LinkQuality} link
 * @property {Views.LateTouch} late
 * @property {Views.You} you
 * @property {Views.Names} names
 * @property {Views.Taken} taken
 * @property {Views.PickRefused} unpicked
 */

/** @typedef {{ [Type in keyof Messages]?: (message: Messages[Type]) => void }} MessageListeners */
/** @typedef {MessageListeners & { open?: () => void, lost?: (reason: string) => void }} Listeners */
/** @typedef {(message: { type: string, [field: string]: unknown }) => void} Send */

export class Live {
  /**
   * @param {Listeners} listeners
   * @param {object} options
   * @param {boolean} [options.onlyWhileSeen] The box hears at once when the page is put away.
   * @param {boolean} [options.mayStream] A stream stands in for a socket that fails or hangs. Some iPhones accept the
   *   box's certificate for a page, and not for its socket.
   */
  constructor(listeners, { onlyWhileSeen = false, mayStream = location.protocol === "https:" } = {}) {
    this.listeners = listeners;
    this.onlyWhileSeen = onlyWhileSeen;
    this.mayStream = mayStream;
    /** @type {WebSocket | Stream | null} */
    this.socket = null;
    /** @type {"socket" | "stream" | null} How this page first heard the box, which is tried first from then on. */
    this.proven = null;
    this.isOpen = false;
    this.timer = 0;
    this.silence = 0;
    this.stopped = false;
    addEventListener("online", () => this.open());
    // After sleep a socket may be dead and still look open, and the clock that the box had measured has stood still.
    document.addEventListener("visibilitychange", () => (onlyWhileSeen || !document.hidden) && this.open());
    this.open();
  }

  /**
   * Sends a message now or drops it, since a press that arrived late would be worse than none.
   * @param {Parameters<Send>[0]} message
   * @returns {boolean} Whether it went.
   */
  send(message) {
    if (!this.socket || !this.isOpen) return false;
    this.socket.send(JSON.stringify(message));
    return true;
  }

  /**
   * Gives the link up after `ms`, unless this is called again first. A dead link can look open for minutes.
   * @param {number} ms
   */
  expectWithin(ms) {
    if (this.socket) this.schedule(() => this.lose(""), ms);
  }

  expectNothing() {
    if (this.socket) clearTimeout(this.timer);
  }

  /** Closes the link for good. */
  stop() {
    this.stopped = true;
    this.drop();
  }

  /** @private */
  open() {
    if (this.stopped) return;
    this.drop();
    if (this.onlyWhileSeen && document.hidden) {
      this.listeners.lost?.("");
      return;
    }
    if (this.proven === "stream") this.use(new Stream());
    else this.openSocket();
  }

  /** @private */
  openSocket() {
    try {
      this.use(new WebSocket(`${location.protocol.replace("http", "ws")}//${location.host}/live`));
    } catch {
      this.use(new Stream()); // the browser's policy forbids sockets
    }
  }

  /**
   * @private
   * @param {WebSocket | Stream} socket
   */
  use(socket) {
    this.drop();
    this.socket = socket;
    this.expectWithin(LONGEST_ATTEMPT_MS);
    const way = socket instanceof Stream ? "stream" : "socket";
    // The box speaks first, so a socket works only once it has been heard on.
    let isOnTrial = this.mayStream && way === "socket";
    if (isOnTrial) this.silence = setTimeout(() => this.use(new Stream()), SILENT_SOCKET_MS);
    socket.onopen = () => {
      this.isOpen = true;
      document.getElementById("proxy")?.remove();
      this.expectNothing();
      reloadIfUpdated();
      this.listeners.open?.();
    };
    socket.onmessage = (/** @type {{ data: string }} */ event) => {
      isOnTrial = false;
      clearTimeout(this.silence);
      this.proven ??= way;
      const message = JSON.parse(event.data);
      this.listeners[/** @type {keyof Messages} */ (message.type)]?.(message);
    };
    socket.onclose = (/** @type {{ reason: string }} */ event) => {
      if (isOnTrial) return this.use(new Stream());
      if (!this.isOpen) this.explainRefusal();
      this.lose(event.reason);
    };
  }

  /**
   * Asks the box whether it knows this page's address, since a browser never says why a socket was refused.
   * @private
   */
  async explainRefusal() {
    const reply = await fetch(`/healthz?origin=${encodeURIComponent(location.origin)}`).catch(() => null);
    if (reply?.status !== 403 || document.getElementById("proxy")) return;
    const notice = Object.assign(document.createElement("p"), { id: "proxy", role: "alert", textContent: say.proxy });
    document.body.prepend(notice);
  }

  /**
   * @private
   * @param {string} reason
   */
  lose(reason) {
    this.drop();
    this.schedule(() => this.open(), RETRY_MS);
    this.listeners.lost?.(reason);
  }

  /** @private */
  drop() {
    clearTimeout(this.timer);
    clearTimeout(this.silence);
    this.isOpen = false;
    if (!this.socket) return;
    Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null });
    this.socket.close();
    this.socket = null;
  }

  /**
   * @private
   * @param {() => void} action
   * @param {number} ms
   */
  schedule(action, ms) {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}

/** @type {string | undefined} */
let firstVersion;

/**
 * Reloads a page that was open during an update, since it has the old release's scripts. It waits while the release is
 * on trial, because that may stop at any moment and leave a reload stranded.
 */
async function reloadIfUpdated() {
  const { version, on_trial } = await fetch("/api/version")
    .then((reply) => reply.json())
    .catch(() => ({}));
  firstVersion ??= version;
  if (!version || version === firstVersion) return;
  if (on_trial) setTimeout(reloadIfUpdated, ASK_AGAIN_MS);
  else location.reload();
}

/**
 * Returns a token that this browser stores. Private browsing may refuse storage: it then lasts as long as the page.
 * @param {string} key
 */
function keptAs(key) {
  /** @type {string | null} */
  let token = null;
  try {
    token = localStorage.getItem(key);
  } catch {}
  return {
    get: () => token,
    /** @param {string | null} value */
    keep(value) {
      token = value;
      try {
        if (value) localStorage.setItem(key, value);
        else localStorage.removeItem(key);
      } catch {}
    },
  };
}

/** The token that gives a phone its seat back. */
export const phoneToken = keptAs("panicbox");
/** The token that makes this browser one of the box's screens. */
export const screenToken = keptAs("panicbox-screen");
