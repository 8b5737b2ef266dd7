/** @type {NonNullable<Views.Cue["sound"]>[]} */
const SOUNDS = ["seat", "turn", "slap", "right", "wrong", "false-start", "heat", "play", "win"];
const CALLS = Array.from({ length: 10 }, (_, look) => `call-${look}`);

/** @typedef {import("../games/contract.js").BoxState} BoxState */

/**
 * The player whose own call the latest cue is, if it is anyone's.
 * @param {BoxState} state
 * @returns {{ button: number | null, look: number } | undefined}
 */
export function callerIn({ game, lobby }) {
  if (!game) return lobby?.seats.find((seat) => seat.button === lobby.cue.seat);
  const { seat } = game.cue;
  return seat === null ? undefined : { button: game.players[seat].button, look: game.looks[seat] };
}

/** Plays each new cue of the game or the lobby. */
export class Speaker {
  /** @param {(blocked: boolean) => void} onBlocked Outside the kiosk, a browser is silent until a click or a key. */
  constructor(onBlocked) {
    this.context = new AudioContext();
    /** @type {Map<string | null, AudioBuffer>} */
    this.sounds = new Map();
    /** @type {Views.Cue | undefined} */
    this.lastCue = undefined;
    const report = () => onBlocked(this.context.state !== "running");
    this.context.onstatechange = report;
    // By when a browser that allows sound has started it, so that the prompt does not flash up in a kiosk.
    Promise.all([...SOUNDS, ...CALLS].map((name) => this.load(name))).then(report);
    for (const name of ["click", "keydown"]) addEventListener(name, () => this.context.resume());
  }

  /**
   * @param {BoxState} state
   * @param {boolean} wanted
   */
  follow(state, wanted) {
    const before = this.lastCue;
    const cue = (state.game ?? state.lobby)?.cue;
    this.lastCue = cue;
    if (!before || !cue || (cue.count === before.count && cue.sound === before.sound)) return;
    const caller = callerIn(state);
    const buffer = this.sounds.get(caller ? CALLS[caller.look % CALLS.length] : cue.sound);
    if (!buffer || !wanted || this.context.state !== "running") return;
    const source = new AudioBufferSourceNode(this.context, { buffer });
    const volume = new GainNode(this.context, { gain: (state.volume / 100) ** 2 });
    source.connect(volume).connect(this.context.destination);
    source.start();
  }

  /**
   * @private
   * @param {string} name
   */
  async load(name) {
    try {
      const reply = await fetch(`/sounds/${name}.wav`);
      this.sounds.set(name, await this.context.decodeAudioData(await reply.arrayBuffer()));
    } catch {
      console.warn(`The sound "${name}" could not be loaded`);
    }
  }
}

/**
 * Of the shared screen.
 * @param {BoxState} state
 */
export const wantsSound = (state) => state.screen_sound && state.volume > 0;
