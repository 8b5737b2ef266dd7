import { Lesson, NewGame } from "./forms.js";
import { Actions, Judging, Scores, status } from "./hosting.js";
import { Story } from "./story.js";

/** @type {import("../contract.js").AdminPart<Views.PenguinView>} */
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
