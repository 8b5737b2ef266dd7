// Hosting the game on the table.

import { h, patch } from "../dom.js";
import { photoFinish } from "../finish.js";
import { HOST_KEYS } from "../keys.js";
import { asked, cardName, listed, reason } from "../wording.js";
import { api } from "./api.js";
import { newGame } from "./new-game.js";
import { button, field, form, link, panel, risky, select, table } from "./parts.js";

export async function gameTab(latest) {
  const tell = (verb, more) => api("POST /api/commands", { do: verb, ...more });
  const word = h("input", { autocomplete: "off", autocapitalize: "none" });
  const rule = (verb) => {
    const words = word.value ? [word.value] : [];
    if (verb !== "say") word.value = "";
    return tell(verb, { words, turn: latest.state.game.turn });
  };
  const [status, secret, controls, scores, race] = [h("p.status", { role: "status" }), h(".secret"), h(".row"), h(""), h(".stack")];
  const [wrong, right] = [button("✗ Wrong", () => rule("wrong"), { class: "wrong" }), button("✓ Right", () => rule("right"), { class: "right" })];
  const judging = h(".stack", secret, h(".rulings", wrong, right),
    form(() => rule("say"), h(".row.end", field("What they said (optional)", word), h("button", "Check"))),
    h("p.hint", "Keys: → or Page Down for right, ← or Page Up for wrong. A presentation clicker sends these."));
  const [now, lastRace] = [panel("On the table", status, judging, controls, scores), panel("Last race", race)];
  let turn;

  function update() {
    const { game } = latest.state, host = latest.host;
    now.hidden = !game || !host.game;
    lastRace.hidden = now.hidden || !host.game.race;
    if (now.hidden) return;
    const names = game.players.map((player) => player.name);
    if (turn !== game.turn) [turn, word.value] = [game.turn, ""];
    status.textContent = statusOf(game, names);
    judging.hidden = game.game !== "penguin" || game.phase === "over";
    right.disabled = wrong.disabled = game.phase !== "answer";
    patch(secret, [host.game.card, host.game.examples], () => (host.game.card
      ? [h("b", cardName(host.game.card)), host.game.demand && [h("p", asked(host.game.demand)), h("p.hint", `Such as: ${host.game.examples.join(", ")}`)]]
      : h("p.hint", "The letter and some good answers appear here, for your eyes only.")));
    patch(controls, [game.phase === "paused", game.phase === "over", game.flipper, host.game.can_undo, host.game_id], () => controlsOf(game, host, tell));
    patch(scores, [game.sides, names, game.players.map((player) => player.left), game.played], () => scoresOf(game, host, tell));
    patch(race, host.game.race, () => host.game.race && [photoFinish(host.game.race, names),
      h(".row", button("Show on the screen", () => api("POST /api/spotlight", { game: host.game_id, turn: host.game.race.turn })))]);
  }

  function key(event) {
    const verb = HOST_KEYS[event.code], game = latest.state?.game;
    const typing = event.target.matches("input, select, textarea") && !event.code.startsWith("Page");
    if (!verb || typing || event.repeat || event.ctrlKey || event.altKey || event.metaKey || game?.game !== "penguin") return;
    event.preventDefault();
    if (game.phase === "answer") rule(verb);
    else if (verb === "right" && (game.flipper != null || game.phase === "paused")) tell(game.phase === "paused" ? "resume" : "flip");
  }

  return { node: [now, lastRace, await newGame(latest)], update, key };
}

function statusOf(game, names) {
  const { answer } = game;
  if (game.phase === "over") return `Game over: ${listed(game.winners.map((side) => (game.sides ?? game.players)[side].name))} won.`;
  if (game.phase === "answer") return `${names[game.claimant]} is answering.${answer.verdict ? ` The box says ${answer.verdict}: ${reason(answer.reason) || answer.words.join(" ")}.` : ""}`;
  if (game.phase === "result") return game.claimant == null ? "Nobody’s card." : `${names[game.claimant]} takes the card.`;
  return { ready: "Get ready…", race: "The race is on.", paused: "Paused." }[game.phase];
}

function controlsOf(game, host, tell) {
  const [over, penguin] = [game.phase === "over", game.game === "penguin"];
  return [
    game.flipper != null && button("Turn the card", () => tell("flip"), { class: "primary" }),
    !over && (game.phase === "paused" ? button("Resume", () => tell("resume"), { class: "primary", "data-key": "Pause" }) : button("Pause", () => tell("pause"))),
    !over && penguin && button("Skip", () => tell("skip")),
    host.game.can_undo && button("Undo", () => tell("undo")),
    button(over ? "Back to the lobby" : "Put aside", () => api("POST /api/game/put-aside")),
    !over && risky("End", "End the game now?", () => tell("end")),
    over && penguin && link("Report", `/admin/report/games/${host.game_id}`),
  ];
}

function scoresOf(game, host, tell) {
  if (!game.sides) return table("Scores", ["Player", "Cards left"], game.players.map((player) => [player.name, String(player.left)]));
  const { teams } = host.game;
  const people = (seats) => seats.map((seat) => [seat, game.players[seat].name]);
  const to = select([...people([...game.players.keys()]), ["", "Nobody"]], game.sides[0].up);
  return h(".stack",
    table("Scores", [teams.length ? "Team" : "Player", game.penalty_limit ? "Penalties" : "Score", ...(teams.length ? ["Up"] : [])],
      game.sides.map((side, n) => [side.name, String(side.score), ...(teams.length ? [select(people(teams[n]), side.up, {
        "aria-label": `Who is up for ${side.name}`, "data-key": `up ${n}`, onchange: ({ target }) => tell("pick", { seat: Number(target.value) }),
      })] : [])])),
    form(() => tell("give", { seat: to.value ? Number(to.value) : null }),
      h(".row.end", field("Give the claimed card, or else the last one, to", to), h("button", "Give"))));
}
