import { Actions, confirmEnd, Judging, Scores, status, undo } from "./commands.js";
import { Lesson, NewGame, wayOf, ways } from "./forms.js";
import { History } from "./history.js";

/** @type {import("../contract.js").AdminPart<Views.EveryoneView>} */
export default {
  styles: [new URL("./admin.css", import.meta.url)],
  status,
  Judging,
  Actions,
  undo,
  confirmEnd,
  Scores,
  NewGame,
  Lesson,
  ways,
  wayOf,
  History,
};
