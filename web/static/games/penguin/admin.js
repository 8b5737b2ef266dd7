import { Actions, Judging, Scores, status } from "./commands.js";
import { Lesson, NewGame, ways } from "./forms.js";
import { History } from "./history.js";

/** @type {import("../contract.js").AdminPart<Views.PenguinView>} */
export default { status, Judging, Actions, Scores, NewGame, Lesson, ways, History };
