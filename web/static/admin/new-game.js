import { fill, h } from "../dom.js";
import { api, toast } from "./api.js";
import { button, field, form, panel, select } from "./parts.js";
import { listChoices, settingsForm } from "./settings.js";
import { startGame } from "./starting.js";

const GAMES = [["classic", "Penguin Panic"], ["teams", "Teams"], ["head-to-head", "Head to Head"], ["elimination", "Elimination"], ["panic", "Panic"]];
const SPEEDS = ["slow", "steady", "quick"];

export async function newGame(latest) {
  const [defaults, house, { lists }] = await Promise.all(["defaults", "settings", "lists"].map((name) => api(`GET /api/${name}`)));
  const seated = () => (latest.state?.lobby?.seats.filter((seat) => seat.seated) ?? []).map(({ name, button: input }) => ({ name, input }));
  const wired = house.names.map((name, input) => ({ name, input }));
  let players = seated().length > 1 ? seated() : wired.slice(0, 2);
  let settings;
  const [rows, options, warnings] = [h(".players"), h(""), h(".stack", { role: "alert" })];
  const [kind, wordLists] = [select(GAMES, "classic", { onchange: () => { showOptions(); showPlayers(); } }), listChoices(lists)];
  const teamOf = (player, seat) => player.team ?? (seat % 2) + 1;
  const handicapOf = (player) => player.handicap ?? house.game.handicap_ms?.[player.input] ?? 0;

  function showOptions() {
    settings = kind.value === "panic" ? settingsForm(defaults.panic, {}, ["cards", "follow_suit"]) : settingsForm(defaults.penguin, house.game, ["judge", "length", "hints", "family"]);
    fill(options, settings.node);
    if (kind.value !== "panic") settings.node.querySelector("details").append(wordLists.node, h(".grid", field("Starter (player number)", starter)));
  }

  function showPlayers() {
    const inputs = [
      ...wired.map(({ input }) => [input, `Button ${input + 1}`]),
      ...(latest.host?.phones ?? []).map((phone) => [phone.button, `${phone.name}’s phone`]),
      ...(kind.value === "panic" ? SPEEDS.map((speed) => [speed, `Computer, ${speed}`]) : []),
    ];
    fill(rows, players.map((player, seat) => {
      if (!inputs.some(([input]) => input === player.input)) player.input = seat % wired.length;
      const bound = (name) => ({ oninput: ({ target }) => { player[name] = name === "name" || SPEEDS.includes(target.value) ? target.value : Number(target.value); } });
      return h(".player",
        field(`Player ${seat + 1}`, h("input", { value: player.name, required: true, maxlength: 80, ...bound("name") })),
        field("Plays with", select(inputs, player.input, bound("input"))),
        kind.value === "teams" && field("Team", h("input", { type: "number", min: 1, max: 10, value: teamOf(player, seat), ...bound("team") })),
        kind.value !== "panic" && field("Delay, ms", h("input", { type: "number", min: 0, max: 5000, value: handicapOf(player), ...bound("handicap") })),
        button("✕", () => { players.splice(seat, 1); showPlayers(); }, { "aria-label": `Remove player ${seat + 1}` }));
    }));
  }

  function add() {
    players.push({ ...(wired.find(({ input }) => !players.some((player) => player.input === input)) ?? { name: "", input: 0 }) });
    showPlayers();
    rows.lastChild.querySelector("input").select();
  }

  function setup() {
    const computer = (player) => (SPEEDS.includes(player.input) ? player.input : null);
    const common = { ...settings.read(), players: players.map((player) => player.name), buttons: players.map((player) => (computer(player) ? null : player.input)) };
    if (kind.value === "panic") return { ...common, game: "panic", computers: players.map(computer) };
    const numbers = [...new Set(players.map(teamOf))].sort((a, b) => a - b);
    const teams = kind.value === "teams" ? numbers.map((team) => [...players.keys()].filter((seat) => teamOf(players[seat], seat) === team)) : [];
    return { ...common, ...wordLists.read(), game: "penguin", variant: kind.value, teams, starter: starter.value - 1, handicap_ms: players.map(handicapOf) };
  }

  async function keepForLobby() {
    if (kind.value === "panic") return toast("The lobby keeps settings for Penguin Panic only.", true);
    const handicaps = wired.map(({ input }) => players.filter((player) => player.input === input).map(handicapOf)[0] ?? 0);
    await api("POST /api/settings", { game: { ...settings.read(), handicap_ms: handicaps } });
    toast("Games started from the lobby will use these settings.");
  }

  const starter = h("input", { type: "number", min: 1, value: 1 });
  showOptions();
  showPlayers();
  return panel("New game", form(() => startGame(setup(), warnings), field("Game", kind), rows,
    h("p.hint", "A delay is a handicap: it is added to that player’s time, so a child can play an adult."),
    h(".row", button("Add a player", add), button("Use who is seated", () => { players = seated(); showPlayers(); })),
    options, h(".row", h("button.primary", "Start game"), button("Keep settings for the lobby", keepForLobby)), warnings));
}
