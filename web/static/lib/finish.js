// A race, as everyone's order and margin.

import { Art, Name, scarf } from "./art.js";
import { classes, html } from "./preact.js";
import { say } from "./wording.js";

/** At least this share of the track lies behind the winner, so that the smallest lead can be seen. */
const LEAST_LEAD = 0.3;
const SHORTEST_TRACK_US = 30_000;
/** Wired buttons are timed far more finely than this, so their margins stand alone. */
const LEAST_DOUBT_US = 1000;

/**
 * A record of one player's part in a race.
 * @typedef {object} Lane
 * @property {number} seat
 * @property {number} us When they pressed, from the reveal.
 * @property {Views.Timing[2]} standing
 * @property {number} windowUs The player's input cannot tell presses apart that are closer than this.
 * @property {boolean} won Several win a dead heat.
 * @property {number} behindUs The time since the winner's press, which is negative if only a handicap lost it.
 * @property {number} doubtUs How far `behindUs` may be out.
 * @property {boolean} cameLate The touch says that it was first, but came too late to be trusted.
 */

/** @typedef {Omit<Lane, "behindUs" | "doubtUs" | "cameLate">} Entry */

/**
 * Returns each player's first fair press, or else their last: the winner, then the rest in order, then the false
 * starts.
 * @param {Views.RaceView} race
 * @returns {Lane[]}
 */
function lanesOf(race) {
  /** @type {Map<number, Entry>} */
  const bySeat = new Map();
  for (const [seat, us, standing, windowUs] of race.timings) {
    if (bySeat.get(seat)?.standing === "fair") continue;
    bySeat.set(seat, { seat, us, standing, windowUs, won: race.first.includes(seat) });
  }
  /** @param {Entry} lane */
  const group = (lane) => Number(!lane.won) + Number(lane.standing !== "fair");
  const lanes = [...bySeat.values()].sort((one, other) => group(one) - group(other) || one.us - other.us);
  const [leader, second] = lanes;
  // The box widens a late touch's window to force a slap-off, so that window says nothing of the margins.
  const isStretched = Boolean(second?.won) && race.late.includes(leader.seat);
  return lanes.map((lane) => ({
    ...lane,
    behindUs: lane.us - leader.us,
    doubtUs: lane === leader ? 0 : Math.max(lane.windowUs, isStretched ? 0 : leader.windowUs),
    cameLate: isStretched && lane === leader,
  }));
}

/**
 * Returns a lane's margin in words.
 * @param {Lane} lane
 * @param {Views.RaceView} race
 */
function marginOf(lane, race) {
  if (lane.standing !== "fair") return say.finish[lane.standing];
  if (lane.won && race.first.length === 1) return say.finish.first(lane.us);
  if (lane.cameLate) return say.finish.cameLate;
  if (lane.behindUs < 0) return say.finish.handicapped;
  if (lane.doubtUs >= LEAST_DOUBT_US) return say.finish.about(lane.behindUs, lane.doubtUs);
  return lane.won ? say.finish.level(lane.behindUs) : say.finish.behind(lane.behindUs);
}

/**
 * Returns how far a runner has come, from 0 at the start of the track to 1 on the finishing line.
 * @param {Lane} lane
 * @param {number} longestUs
 */
function progressOf(lane, longestUs) {
  if (lane.won) return 1;
  return (1 - LEAST_LEAD) * (1 - Math.max(0, lane.behindUs) / longestUs);
}

/**
 * Draws the moment that the winner crosses the line, with the others as far behind as they were late.
 * @param {{ race: Views.RaceView, names: string[], most?: number, colourAt?: (seat: number) => number,
 *   wornAt?: (seat: number) => import("./art.js").Wears }} props
 */
export function PhotoFinish({ race, names, most = 10, colourAt = (seat) => seat, wornAt }) {
  const lanes = lanesOf(race).slice(0, most);
  if (!lanes.length) return html`<p>${say.finish.nobody}</p>`;
  const fair = lanes.filter((lane) => lane.standing === "fair");
  const longestUs = Math.max(SHORTEST_TRACK_US, ...fair.map((lane) => lane.behindUs));
  const rows = lanes.map((lane) => {
    const style = { ...scarf(colourAt(lane.seat)), "--progress": progressOf(lane, longestUs) };
    const runner = html`<i><${Art} name=${lane.won ? "cheer" : "penguin"} wears=${wornAt?.(lane.seat)} /></i>`;
    return html`
      <li key=${lane.seat} class=${classes(lane.won && "first")} style=${style}>
        <${Name} text=${names[lane.seat]} />
        <span class="track">${lane.standing === "fair" && runner}</span>
        <span class="margin">${marginOf(lane, race)}</span>
      </li>`;
  });
  return html`<ol class="finish">${rows}</ol>`;
}
