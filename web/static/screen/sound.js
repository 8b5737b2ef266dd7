const NAMES = ["seat", "turn", "slap", "right", "wrong", "false-start", "heat", "play", "win"];
const context = new AudioContext();
const sounds = new Map();
let lastCue = null;

for (const name of NAMES) {
  fetch(`/sounds/${name}.wav`)
    .then(async (reply) => sounds.set(name, await context.decodeAudioData(await reply.arrayBuffer())))
    .catch(() => console.warn(`The sound "${name}" could not be loaded`));
}
// Outside the kiosk, a browser stays silent until someone has touched the page.
for (const event of ["pointerdown", "keydown"]) addEventListener(event, () => context.resume());

export function playCue(state) {
  const { count, sound } = (state.game ?? state.lobby)?.cue ?? {};
  const [before, cue] = [lastCue, `${count} ${sound}`];
  lastCue = cue;
  if (before === null || before === cue || !state.volume || !state.screen_sound) return;
  if (!sounds.has(sound) || context.state !== "running") return;
  const source = new AudioBufferSourceNode(context, { buffer: sounds.get(sound) });
  source.connect(new GainNode(context, { gain: (state.volume / 100) ** 2 })).connect(context.destination);
  source.start();
}
