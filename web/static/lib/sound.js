// Plays the sounds of the box's events in a browser.

/** @type {NonNullable<Views.EventView["sound"]>[]} */
const SOUNDS = ["seat", "turn", "slap", "right", "wrong", "false-start", "heat", "play", "win"];
const CALLS = Array.from({ length: 10 }, (_, look) => `call-${look}`);
/** A sound that is this new gives way to the next, so that events which arrive together make one sound. */
const TOGETHER_SECONDS = 0.1;

/** @typedef {import("../games/contract.js").BoxState} BoxState */

/** @param {number} look */
export const callOf = (look) => CALLS[look % CALLS.length];

/**
 * Calls back at each event in which a browser lets sound or video start. A tap on a buzzer makes no click.
 * @param {() => void} listener
 */
export function onGesture(listener) {
  for (const name of ["click", "touchend", "keydown"]) addEventListener(name, listener);
}

/** Plays the sound of each event that it is given. */
export class Speaker {
  /**
   * @param {(blocked: boolean) => void} onBlocked Outside the kiosk, a browser is silent until a click or a key.
   * @param {string[]} preloaded Any other sound is fetched when it is first wanted.
   */
  constructor(onBlocked, preloaded = [...SOUNDS, ...CALLS]) {
    this.context = new AudioContext();
    /** @type {Map<string, Promise<AudioBuffer | null>>} */
    this.sounds = new Map();
    /** @type {Views.EventView | null} */
    this.latest = null;
    /** @type {{ source: AudioBufferSourceNode, began: number } | null} */
    this.playing = null;
    const report = () => onBlocked(this.context.state !== "running");
    this.context.onstatechange = report;
    // By then a browser that allows sound has started it, so the prompt does not flash up in a kiosk.
    Promise.all(preloaded.map((name) => this.load(name))).then(report);
    // This is done again and again, since an iPhone stops the sound again whenever it locks, and refuses to resume it during a call.
    const resume = () => document.hidden || this.context.resume().catch(() => {});
    onGesture(resume);
    document.addEventListener("visibilitychange", resume);
  }

  /**
   * @param {Views.EventView} event
   * @param {number} volume From 0 to 100.
   */
  async play(event, volume) {
    const { context } = this;
    if (!event.sound || !volume || context.state !== "running") return;
    this.latest = event;
    const buffer = await this.load(event.call === null ? event.sound : callOf(event.call));
    if (!buffer || this.latest !== event) return;
    if (this.playing && context.currentTime - this.playing.began < TOGETHER_SECONDS) this.playing.source.stop();
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(new GainNode(context, { gain: (volume / 100) ** 2 })).connect(context.destination);
    source.start();
    this.playing = { source, began: context.currentTime };
  }

  /** @param {string} name */
  load(name) {
    if (!this.sounds.has(name)) this.sounds.set(name, this.download(name));
    return this.sounds.get(name);
  }

  /**
   * @private
   * @param {string} name
   */
  async download(name) {
    try {
      const reply = await fetch(`/sounds/${name}.wav`);
      return await this.context.decodeAudioData(await reply.arrayBuffer());
    } catch {
      console.warn(`The sound "${name}" could not be loaded`);
      this.sounds.delete(name);
      return null;
    }
  }
}

/**
 * Says whether the shared screen should make the box's sounds.
 * @param {BoxState} state
 */
export const wantsSound = (state) => state.screen_sound && state.volume > 0;
