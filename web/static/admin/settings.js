// A form for a game's settings, made from one list of them.

import { h } from "../dom.js";
import { field, select, tick } from "./parts.js";

const JUDGES = [["table", "The table"], ["host", "The host"], ["typed", "Typed on phones"], ["voice", "The box listens"]];
export const SETTINGS = {
  judge: ["Who judges", JUDGES],
  length: ["Length in cards", "number"],
  minutes: ["Or stop after (minutes)", "number"],
  hints: ["Show the letter (hints)", "tick"],
  family: ["Family filter", "tick"],
  calm: ["Calm mode", "tick"],
  letters: ["Letters to practise", "text"],
  flip: ["Who turns the card", [["box", "The box"], ["host", "The host"], ["players", "Each player in turn"]]],
  other_forms: ["Allow other forms of a used word", "tick"],
  repeat_begins: ["Repeat: the word must begin with the letter", "tick"],
  tie_cards: ["Cards in a tie-break", "number"],
  penalty_limit: ["Elimination: out at", "number"],
  ...Object.fromEntries(Object.entries({ word: "Word", number: "Number", slap: "Slap", repeat: "Repeat", red_blue: "Red & Blue", three_words: "3 Words" })
    .map(([kind, label]) => [`mix.${kind}`, [`Mix: ${label}`, "number"]])),
  ...Object.fromEntries(Object.entries({
    race: "Time to claim", answer: "Time to answer", two_part_answer: "Time for Repeat, Red & Blue", three_words: "Time for 3 Words",
    objection: "Time to object", overrule: "Time to overrule the box",
    shortest_wait: "Shortest wait", longest_wait: "Longest wait", false_start: "False start under",
    lockout: "Lock-out", typing_penalty: "Cost of a rejected word", result: "Result stays for",
  }).map(([clock, label]) => [`clocks.${clock}`, [`${label} (ms)`, "number"]])),
  cards: ["Cards", [["rook", "Rook (1 to 14)"], ["standard", "Ordinary (2 to Ace)"]]],
  follow_suit: ["Stacks follow suit", "tick"],
  flip_ms: ["Hands flip every (ms)", "number"],
  freeze_ms: ["A wrong press freezes for (ms)", "number"],
};

const at = (values, path) => path.split(".").reduce((inner, name) => inner?.[name], values);

/** Controls for the settings that `defaults` has: those in `first` at the top, and the rest folded away. */
export function settingsForm(defaults, values, first) {
  const paths = Object.keys(SETTINGS).filter((path) => at(defaults, path) !== undefined);
  const control = (path) => {
    const [label, kind] = SETTINGS[path];
    const value = at(values, path) ?? at(defaults, path);
    if (kind === "tick") return tick(label, { name: path, checked: value });
    return field(label, Array.isArray(kind) ? select(kind, value, { name: path }) : h("input", { name: path, type: kind, value, min: 0, placeholder: path === "length" && "The whole mix" }));
  };
  const rest = paths.filter((path) => !first.includes(path));
  const node = h("", h(".grid", paths.filter((path) => first.includes(path)).map(control)),
    h("details", h("summary", "More settings"), h(".grid", rest.map(control))));
  function read() {
    const chosen = {};
    for (const input of paths.map((path) => node.querySelector(`[name="${path}"]`))) {
      const value = input.type === "checkbox" ? input.checked : input.type === "number" ? input.valueAsNumber : input.value;
      if (Number.isNaN(value)) continue;
      const [name, inner] = input.name.split(".");
      chosen[name] = inner ? { ...chosen[name], [inner]: value } : value;
    }
    return chosen;
  }
  return { node, read };
}

const LIST_USES = { card_list: ["Words on the cards", "The usual mix"], only_list: ["The only answers that count", "Any word"], extra_list: ["Extra answers to accept", "None"] };

export function listChoices(lists) {
  const node = h(".grid", Object.entries(LIST_USES).map(([name, [label, none]]) =>
    field(label, select([["", none], ...lists.map((list) => [list.id, `${list.name} (${list.size})`])], "", { name }))));
  const read = () => Object.fromEntries([...node.querySelectorAll("select")].filter((one) => one.value).map((one) => [one.name, Number(one.value) || one.value]));
  return { node, read };
}
