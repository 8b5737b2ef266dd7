// The card, the Ice Breaker and the circle.

import { classes, html, memo } from "../../lib/preact.js";
import { KindPicture } from "./pictures.js";
import { kindName, soundOf, words } from "./wording.js";

/** @typedef {NonNullable<Views.PenguinView["card"]>} Card */
/** @typedef {NonNullable<Views.PenguinView["circle"]>} Colour */

const MOST_ANSWERS_SHOWN = 3;

/** Red is also a triangle and blue a square, for those who cannot tell the colours apart. */
const SHAPES = {
  red: "M10 1.5L19 17.5H1z",
  blue: "M3.5 2h13q1.5 0 1.5 1.5v13q0 1.5-1.5 1.5h-13Q2 18 2 16.5v-13Q2 2 3.5 2z",
};

/** @param {{ colour: Colour }} props */
function Mark({ colour }) {
  return html`
    <svg class="mark" viewBox="0 0 20 20" role="img" aria-label=${words.table.colours[colour]}>
      <path d=${SHAPES[colour]} />
    </svg>`;
}

/** @param {{ letter: string, colour: Colour }} props */
function MarkedLetter({ letter, colour }) {
  return html`<span class="marked ${colour}">${letter.toUpperCase()}<${Mark} colour=${colour} /></span>`;
}

/** @param {{ card: Views.WordCard }} props */
function WordFace({ card }) {
  const letters = [...card.word].map((letter, place) => {
    if (place === card.red) return html`<${MarkedLetter} letter=${letter} colour="red" />`;
    if (place === card.blue) return html`<${MarkedLetter} letter=${letter} colour="blue" />`;
    return letter.toUpperCase();
  });
  return html`<div class="card word" style=${{ "--letters": letters.length }}><b>${letters}</b></div>`;
}

/**
 * A style for text that shrinks to fit. A Chinese, Japanese or Korean character is as wide as two letters.
 * @param {string} text
 */
export const sized = (text) => ({ "--letters": text.length + (text.match(/[\u2e80-\ud7af]/g)?.length ?? 0) });

/**
 * Once it has ended, it has its answer too.
 * @param {{ card: Views.ClueCard }} props
 */
function ClueFace({ card: { clue, answer, also = [], again } }) {
  const answers = answer && [answer, ...also.slice(0, MOST_ANSWERS_SHOWN - 1)].join(" / ");
  return html`
    <div class=${answers ? "card clue solved" : "card clue"}>
      ${again && !answers && html`<em>${words.table.again}</em>`}
      <b dir="auto" style=${sized(clue)}>${clue}</b>
      ${answers && html`<strong dir="auto" style=${sized(answers)}>${answers}</strong>`}
    </div>`;
}

/** @param {{ card: Views.SoundCard }} props */
function SoundFace({ card }) {
  const { how, label, letters } = soundOf(card);
  return html`
    <div class="card sound ${how}">
      <small>${label}</small>
      <b style=${sized(letters)}>${letters}</b>
    </div>`;
}

/**
 * The classes of the table that a game's cards lie on. Clues and sounds have it to themselves.
 * @param {Views.PenguinView} game
 */
export function tableLook({ card, no_circle, lower_case, practice }) {
  const isWide = !practice && (no_circle || card?.kind === "clue" || card?.kind === "sound");
  return classes("table", practice && "practice", isWide && "one-card", lower_case && "lower-case");
}

/** @param {{ card: Card, face: string | null }} props */
export function CardFace({ card, face }) {
  if (card.kind === "clue") return html`<${ClueFace} card=${card} />`;
  if (card.kind === "sound") return html`<${SoundFace} card=${card} />`;
  if (card.kind === "word") return html`<${WordFace} card=${card} />`;
  if (face !== null) return html`<div class="card text" style=${{ "--letters": face.length }}><b>${face}</b></div>`;
  return html`<div class="card picture"><${KindPicture} kind=${card.kind} /><b>${kindName(card.kind)}</b></div>`;
}

export const IceBreaker = memo((/** @type {{ ice: Views.Ice | null, inUse: boolean }} */ { ice, inUse }) => {
  const letters =
    ice && html`<${MarkedLetter} letter=${ice.red} colour="red" /><${MarkedLetter} letter=${ice.blue} colour="blue" />`;
  return html`<div class="side"><div class=${inUse ? "ice" : "ice unused"}>${letters}</div><p>${words.table.ice}</p></div>`;
});

export const Pile = memo((/** @type {{ circle: Colour | null }} */ { circle }) => {
  return html`
    <div class="side">
      <div class="pile">
        <div class="circle ${circle ?? "unknown"}">${circle ? html`<${Mark} colour=${circle} />` : "?"}</div>
      </div>
      <p>${words.table.circle(circle && words.table.colours[circle])}</p>
    </div>`;
});
