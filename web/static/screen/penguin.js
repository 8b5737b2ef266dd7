import { $, art, h, patch, scarf } from "../dom.js";
import { photoFinish } from "../finish.js";
import { asked, duration, listed, plural, reason } from "../wording.js";
import { cardFace, iceBreaker, pile, rule } from "./cards.js";

const PHOTO_FINISH_US = 30000;
const [centre, caption, left, right] = [h(".centre"), h(".caption", { "aria-live": "polite" }), h(""), h("")];
const [clock, seats] = [h(".clock"), h(".seats")];
const table = h(".table", left, h(".middle", centre, clock), right, caption);

export function showPenguin({ game, stage }) {
  patch($("stage"), "penguin", () => table);
  const count = game.penalty_limit ? `Out at ${game.penalty_limit} penalty cards` : `${plural(game.left, "card")} left`;
  $("progress").textContent = game.tie_break ? `Tie-break · ${count}` : game.minutes_left ? `${game.minutes_left} min left` : count;
  patch(left, game.ice, () => iceBreaker(game.ice));
  patch(right, game.circle, () => pile(game.circle));
  const duel = game.players.map((player) => player.role && player.name);
  patch(centre, [stage, game.phase, game.claimant, game.card, game.answer?.words, game.flipper, duel, isClose(game) && game.race], () => middle(game));
  const words = captionOf(game);
  patch(caption, words.map((node) => node && node.textContent), () => words);
  patch(clock, [stage, game.phase], () =>
    game.clock && h("i", { "--left": `${game.clock.left_ms}ms`, "--from": game.clock.left_ms / (game.clock.whole_ms || 1) }));
  patch($("players"), "penguin", () => seats);
  patch(seats, game.sides.length, () => game.sides.map(() => h(".place")));
  game.sides.forEach((side, n) => {
    const claims = game.claimant != null && game.players[game.claimant].side === n;
    patch(seats.children[n], [side, game.players[side.up], claims, game.variant, game.penalty_limit], () => seat(game, side, n, claims));
  });
}

const names = (game) => game.players.map((player) => player.name);
const isClose = ({ phase, race, claimant }) => phase === "result" && race?.first[0] === claimant && race.margin_us != null && race.margin_us < PHOTO_FINISH_US;
const scarfOf = (game, seat) => scarf(game.players[seat].side);

function middle(game) {
  if (isClose(game)) return h(".card.photo", h("b", "Photo finish!"), photoFinish(game.race, names(game), 4));
  if (game.card && (game.phase === "result" || game.claimant == null)) return cardFace(game.card);
  if (game.claimant != null) {
    const said = game.answer?.words.join(" ");
    return h(".card.claim", { "--scarf": scarfOf(game, game.claimant) }, art("talk"),
      h("b", game.players[game.claimant].name), said && h("q", said));
  }
  const duellist = (role) => {
    const seat = game.players.findIndex((player) => player.role === role);
    return seat >= 0 && h(".duellist", { "--scarf": scarf(seat) }, role === "head" && art("crown"), art("penguin"), h("span", game.players[seat].name));
  };
  const flipper = game.flipper === "host" ? "The host turns the card" : game.flipper != null && `${game.players[game.flipper].name}, slap to turn the card`;
  const duel = duellist("head");
  return h(".card.ready", duel ? h(".duel", duel, h("em", "vs"), duellist("challenger")) : art("penguin"), h("b", flipper || "Get ready…"));
}

function captionOf(game) {
  const { news, race, answer } = game;
  const who = listed((news?.seats ?? []).map((seat) => game.players[seat].name));
  const lead = race?.first[0] === game.claimant && race.margin_us != null ? `, by ${duration(race.margin_us)}` : "";
  const reaction = race?.first[0] === game.claimant && race.reaction_us != null && `Slapped in ${duration(race.reaction_us)}`;
  const lines = (big, ...small) => [big && h("h2", big), small.some(Boolean) && h("p", small.filter(Boolean).join(" · "))];
  if (game.phase === "race" && game.claimant == null) {
    const explained = rule(game.card, game.repeat_begins);
    if (game.demand) return lines(asked(game.demand), game.new_kind && explained);
    return [h(game.new_kind ? "p.new" : "p", explained)];
  }
  if (game.phase === "answer") return lines(game.players[game.claimant].name + lead, ...prompt(game, answer));
  if (game.phase === "result" && news) {
    const charged = game.penalty_limit && news.points && `${game.sides[news.charged].name} takes ${plural(news.points, "penalty card")}`;
    const nobody = { missed: "Everyone missed", skip: "Skipped" }[news.what] ?? "Nobody’s card";
    const said = news.words.length > 0 && `“${news.words.join(" ")}”`;
    return lines(who ? (charged ? `${who} wins it${lead}` : `${who} +${news.points}${lead}`) : nobody,
      charged, said, reason(news.reason), game.demand && asked(game.demand), reaction);
  }
  return {
    miss: () => lines(`${who} missed`, news.words.length > 0 && `“${news.words.join(" ")}”`, reason(news.reason), "The card comes back for the others"),
    heat: () => lines("Dead heat!", `${who} slap again`),
    rerun: () => lines("Once more", "The box lost track of the buttons, so this race is run again"),
    undo: () => lines("Ruling undone"),
  }[news?.what]?.() ?? [];
}

function prompt(game, answer) {
  const verdict = answer.verdict && `${{ yes: "Right", no: "Wrong", ask: "The table decides" }[answer.verdict]}${answer.reason ? `: ${reason(answer.reason)}` : ""}`;
  const vote = answer.stands && `Hold your button to ${answer.stands === "right" ? "object" : "overrule"} (${answer.objections} of ${answer.needed})`;
  return [verdict || (answer.listening ? "Listening… say it now!" : "Say it now!"), vote];
}

function seat(game, side, number, claims) {
  const player = game.players[side.up];
  const pose = claims ? "cheer" : ["missed", "early", "out"].includes(player.state) ? "oops" : "penguin";
  const status = { missed: "missed", early: "too early!", out: "out" }[player.state] ?? { head: "Head Penguin", challenger: "Challenger" }[player.role];
  const notes = [status, side.tie_score != null && `tie-break ${side.tie_score}`, player.handicap_ms && `+${player.handicap_ms} ms`];
  const pips = game.penalty_limit && h(".penalties", Array.from({ length: game.penalty_limit }, (_, n) => h(n < side.score ? "i.taken" : "i")));
  return h(`.seat.${player.state}${claims ? ".claims" : ""}`, { "--scarf": scarf(number) },
    h(".top", art(pose), h("b.score", String(side.score))),
    h("b.name", side.name),
    game.variant === "teams" && h("b.up", `${player.name} is up`),
    pips || null,
    h("small", notes.filter(Boolean).join(" · ")));
}
