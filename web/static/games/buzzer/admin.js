import { Actions, Judging, status } from "./commands.js";
import { Lesson, NewGame } from "./forms.js";
import { History } from "./history.js";
import { Scores } from "./scoring.js";

/** @type {import("../contract.js").AdminPart<Views.BuzzerView>} */
export default {
  styles: [new URL("./admin.css", import.meta.url)],
  status,
  Judging,
  Actions,
  Scores,
  NewGame,
  Lesson,
  History,
};
