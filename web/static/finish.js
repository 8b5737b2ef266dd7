import { h, scarf } from "./dom.js";

const [WIDTH, NAMES, TIMES, LANE] = [420, 90, 140, 30];
const NUMBER = new Intl.NumberFormat("en");
const micros = (us) => `${NUMBER.format(us)} µs`;

/** A race as a timeline in microseconds: one lane for each player's press, earliest first. */
export function photoFinish(race, names, most = 10) {
  const bySeat = new Map();
  for (const [seat, us, standing] of race.timings) {
    if (bySeat.get(seat)?.standing !== "fair") bySeat.set(seat, { seat, us, standing });
  }
  const lanes = [...bySeat.values()].sort((a, b) => (b.standing === "fair") - (a.standing === "fair") || a.us - b.us).slice(0, most);
  if (!lanes.length) return h("p", "Nobody pressed.");
  const fair = lanes.filter((lane) => lane.standing === "fair").map((lane) => lane.us);
  const [first, span] = [fair[0], Math.max(1, fair.at(-1) - fair[0])];
  const label = (lane, place) => {
    if (lane.standing !== "fair") return lane.standing === "early" ? "false start" : "locked out";
    return place ? `+${micros(lane.us - first)}` : `at ${micros(lane.us)}`;
  };
  const summary = lanes.map((lane, place) => `${names[lane.seat]} ${label(lane, place)}`).join(", ");
  return h("svg.finish", { viewBox: `0 0 ${WIDTH} ${lanes.length * LANE}`, role: "img", "aria-label": summary },
    lanes.map((lane, place) => {
      const y = place * LANE + LANE / 2;
      const x = NAMES + 12 + ((lane.us - first) / span) * (WIDTH - NAMES - TIMES);
      return h(race.first.includes(lane.seat) ? "g.first" : "g",
        h("text", { x: NAMES - 6, y: y + 5, "text-anchor": "end" }, [...names[lane.seat]].slice(0, 10).join("")),
        h("line", { x1: NAMES, x2: WIDTH - TIMES + 24, y1: y, y2: y }),
        lane.standing === "fair" && h("circle", { cx: x, cy: y, r: 9, fill: scarf(lane.seat), stroke: "currentColor" }),
        h("text", { x: WIDTH, y: y + 5, "text-anchor": "end" }, label(lane, place)));
    }));
}
