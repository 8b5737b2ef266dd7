import * as everyone from "./everyone/hosting.js";
import { Lesson, NewGame } from "./forms.js";
import { Actions, Judging, Scores, status } from "./hosting.js";
import { Story } from "./story.js";
import { byVariant, isEveryone } from "./variants.js";

/** @type {import("../contract.js").AdminPart<Views.PenguinView>} */
export default {
  styles: [new URL("./admin.css", import.meta.url), new URL("./everyone/admin.css", import.meta.url)],
  status: (game) => (isEveryone(game) ? everyone.status(game) : status(game)),
  Judging: byVariant(Judging, everyone.Judging),
  Actions: byVariant(Actions, everyone.Actions),
  undo: ({ game, hostView }) => (isEveryone(game) ? everyone.undoButton({ game, hostView }) : null),
  confirmEnd: ({ game, hostView }) => (isEveryone(game) ? everyone.confirmEnd(hostView) : null),
  Scores: byVariant(Scores, everyone.Scores),
  NewGame,
  Lesson,
  Story,
};
