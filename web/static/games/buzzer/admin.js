import { Lesson, NewGame } from "./forms.js";
import { Actions, Judging, status } from "./hosting.js";
import { Scores } from "./scoring.js";
import { Story } from "./story.js";

/** @type {import("../contract.js").AdminPart<Views.BuzzerView>} */
export default {
  styles: [new URL("./admin.css", import.meta.url)],
  status,
  Judging,
  Actions,
  Scores,
  NewGame,
  Lesson,
  Story,
};
