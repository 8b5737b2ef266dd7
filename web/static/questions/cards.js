// Draws each kind of card, the Ice Breaker and the circle, for any game and any page.

import { Art } from "../lib/art.js";
import { html, memo } from "../lib/preact.js";
import { cards, kindName, soundOf } from "./wording.js";

/** @typedef {Views.PenguinView | Views.EveryoneView} CardGame The view of a game that is played with these cards. */
/** @typedef {NonNullable<CardGame["card"]>} Card */
/** @typedef {NonNullable<CardGame["circle"]>} Colour */

const MOST_ANSWERS_SHOWN = 3;

/** Red is also a triangle and blue a square, for those who cannot tell the colours apart. */
const SHAPES = {
  red: "M10 1.5L19 17.5H1z",
  blue: "M3.5 2h13q1.5 0 1.5 1.5v13q0 1.5-1.5 1.5h-13Q2 18 2 16.5v-13Q2 2 3.5 2z",
};

/** @param {{ colour: Colour }} props */
function Mark({ colour }) {
  return html`
    <svg class="mark" viewBox="0 0 20 20" role="img" aria-label=${cards.colours[colour]}>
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
 * Returns a style for text that shrinks to fit. A Chinese, Japanese or Korean character is as wide as two letters.
 * @param {string} text
 */
export const sized = (text) => ({ "--letters": text.length + (text.match(/[\u2e80-\ud7af]/g)?.length ?? 0) });

/**
 * Draws a clue, and once the card has ended its answer too.
 * @param {{ card: Views.ClueCard }} props
 */
function ClueFace({ card: { clue, answer, also = [], again } }) {
  const answers = answer && [answer, ...also.slice(0, MOST_ANSWERS_SHOWN - 1)].join(" / ");
  return html`
    <div class=${answers ? "card clue solved" : "card clue"}>
      ${again && !answers && html`<em>${cards.again}</em>`}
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
  return html`<div class="side"><div class=${inUse ? "ice" : "ice unused"}>${letters}</div><p>${cards.ice}</p></div>`;
});

export const Pile = memo((/** @type {{ circle: Colour | null }} */ { circle }) => {
  return html`
    <div class="side">
      <div class="pile">
        <div class="circle ${circle ?? "unknown"}">${circle ? html`<${Mark} colour=${circle} />` : "?"}</div>
      </div>
      <p>${cards.circle(circle && cards.colours[circle])}</p>
    </div>`;
});

/**
 * The pictures on the penguin cards, put together from the shapes in templates/art.svg.
 * @type {Record<string, import("../lib/preact.js").Children>}
 */
const DRAWINGS = {
  slap: html`<use href="#art-slap" />`,
  repeat: html`
    <use href="#art-talk" width="200" height="215" transform="translate(-4 44) scale(.8)" color="#9b5de5" />
    <use href="#art-talk" width="200" height="215" transform="translate(324 44) scale(-.8 .8)" color="#9b5de5" />
    <path
      d="M128 4h64q16 0 16 16v30q0 16-16 16l6 16l-24-16h-28l-24 16l6-16q-16 0-16-16v-30q0-16 16-16z"
      fill="#ffd23f"
    />
    <text x="160" y="51" text-anchor="middle" font-size="46" font-weight="600" fill="#141a30">×2</text>`,
  "red-blue": html`
    <use href="#art-cheer" width="200" height="215" x="60" color="#12b886" />
    <path d="M62 4l40 66H22z" fill="#d11a2a" />
    <rect x="228" y="8" width="62" height="62" rx="6" fill="#1255d6" />`,
  "three-words": html`
    <use href="#art-cheer" width="200" height="215" transform="translate(82 48) scale(.78)" color="#f15bb5" />
    <g fill="#d8f3ff" stroke="#3f9fd0" stroke-width="3">
      <circle cx="70" cy="66" r="27" /><circle cx="160" cy="29" r="27" /><circle cx="250" cy="66" r="27" />
    </g>
    <g text-anchor="middle" font-size="38" font-weight="600" fill="#141a30">
      <text x="70" y="79">1</text><text x="160" y="42">2</text><text x="250" y="79">3</text>
    </g>`,
};

/**
 * Draws a kind's picture, or the plain penguin if it has none.
 * @param {{ kind: string }} props
 */
function KindPicture({ kind }) {
  if (!DRAWINGS[kind]) return html`<${Art} name="penguin" />`;
  return html`<svg key=${kind} class="art" viewBox="0 0 320 215" aria-hidden="true">${DRAWINGS[kind]}</svg>`;
}
