// The first-run check: a penguin hatches for each button, and then come the sound, a phone and the PIN.

import { Art, Name, scarf } from "../lib/art.js";
import { HOST_BUTTONS } from "../lib/keys.js";
import { FIRST_PHONE, seatedIn } from "../lib/lobby.js";
import { classes, html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { Clock } from "./clock.js";
import { Joining } from "./joining.js";
import { Prompt } from "./seating.js";

const MOST_PENGUINS = 12;
const words = say.checkup;

/**
 * @typedef {object} Props
 * @property {Views.CheckupView} checkup
 * @property {Views.LobbyView} lobby
 * @property {number} volume
 * @property {Views.Invitation | null} invitation
 * @property {string | null} pin Only the box's own screen is given it.
 */

const STEPS = { buttons: Buttons, sound: Sound, phone: Phone, pin: Pin };

/** @param {Views.LobbyView} lobby */
const phonesIn = (lobby) => seatedIn(lobby).filter(({ button, asleep }) => button >= FIRST_PHONE && !asleep);

/** @param {number[]} found */
const hasPlayersButton = (found) => found.some((button) => button >= 0);

/** @type {(props: Props) => Views.LobbySeat[]} */
const hatchedIn = ({ checkup, lobby }) =>
  checkup.found.flatMap((button) => lobby.seats.find((seat) => seat.button === button) ?? []);

/**
 * Says whether the box has no network, in which case it has only this name for itself.
 * @param {Views.Invitation | null} invitation
 */
const hasNoNetwork = (invitation) => Boolean(invitation?.address.startsWith("http://localhost:"));

/** @type {(props: Props) => import("./screen.js").Scene} */
export function checkupScene(props) {
  const { step, steps } = props.checkup;
  const trail = steps.map((one, place) => {
    const isDone = place < steps.indexOf(step);
    return html`<li class=${classes(isDone && "done")} aria-current=${one === step && "step"}>${words.steps[one]}</li>`;
  });
  return {
    stage: html`
      <ol class="trail">${trail}</ol>
      <div class="checkup" key=${step} aria-live="polite"><${STEPS[step]} ...${props} /></div>
      ${props.checkup.faults.map((fault) => html`<p class="step-fault" role="alert">${fault}</p>`)}`,
    foot: html`${step !== "pin" && html`<${Colony} ...${props} />`}<${GoOn} ...${props} />`,
  };
}

/** @param {Props} props */
function Buttons(props) {
  const count = hatchedIn(props).length;
  if (count > 0) {
    return html`<${Says} picture="cheer" title=${words.hatched(count)} text=${words.slapEach} hint=${words.noPenguin} />`;
  }
  const { lobby, invitation } = props;
  const isOffline = hasNoNetwork(invitation);
  const byPhone = html`<div class="by-phone"><h3>${words.noButtons}</h3><${Joining} invitation=${invitation} label=${words.room} /></div>`;
  const says = phonesIn(lobby).length
    ? { picture: "cheer", title: words.phoneWorks, text: words.orButtons, hint: words.plugIn }
    : { picture: "slap", title: words.hello, text: words.hatch, hint: isOffline ? words.noWayIn : words.plugIn };
  // The code stays, since the first phone in may not be the owner's.
  return html`
    <${Says} ...${says} />
    ${invitation?.code && !isOffline && byPhone}`;
}

/** @param {Props} props */
function Sound({ checkup, volume }) {
  return html`
    <${Says} picture="talk" title=${words.hear} text=${words.again} hint=${volume ? words.silent : words.muted}>
      <svg class="waves" key=${checkup.sounds} viewBox="0 0 60 100" aria-hidden="true">
        <path d="M8 36q10 14 0 28" /><path d="M22 24q18 26 0 52" /><path d="M36 12q26 38 0 76" />
      </svg>
    <//>`;
}

/** @param {Props} props */
function Phone({ lobby, invitation }) {
  if (hasNoNetwork(invitation)) {
    return html`<${Says} picture="oops" title=${words.noNetwork} text=${words.getNetwork} hint=${words.setCountry} />`;
  }
  const names = phonesIn(lobby).map(({ name }) => name);
  const hint = invitation?.hotspot ? words.stayOn : words.sameWifi;
  const says = names.length
    ? { picture: "cheer", title: words.greet(names), text: words.came }
    : { picture: "talk", title: words.scan, text: words.anyPhone, hint };
  return html`<${Says} ...${says} /><${Joining} invitation=${invitation} label=${words.room} />`;
}

/** @param {Props} props */
function Pin({ checkup: { pin_on, clock, found, sounds }, pin, invitation }) {
  if (pin_on && !pin) return html`<${Says} picture="penguin" title=${words.elsewhere} />`;
  const shown = pin_on && pin;
  const digits = [...(shown || "??????")].map((digit, place) => html`<b style=${scarf(place)}>${digit}</b>`);
  const address = invitation && !hasNoNetwork(invitation) && invitation.address.replace("http://", "");
  return html`
    <div class="says">
      <h2>${shown ? words.pin : words.alone}</h2>
      <p class=${classes("pin", !shown && "covered")} aria-hidden=${!shown}>${digits}</p>
      <p>${shown ? words.writeDown : words.offer}</p>
      ${shown && html`<small>${words.opens(`${address || `panicbox.local:${location.port}`}/admin`)}</small>`}
      ${!(shown || hasPlayersButton(found)) && html`<small class="no-touch">${words.needsKeyboard}</small>`}
      <small>${shown ? words.ifLost : words.orWait}</small>
      <${Clock} clock=${clock} run=${shown ? `shown ${sounds}` : "offered"} />
    </div>`;
}

/**
 * @param {object} props
 * @param {import("../lib/art.js").Picture} props.picture
 * @param {string} props.title
 * @param {string} [props.text]
 * @param {string} [props.hint] What to do if it does not work.
 * @param {import("../lib/preact.js").Children} [props.children] What goes beside the picture.
 */
function Says({ picture, title, text, hint, children }) {
  return html`
    <div class="says">
      <div class="picture"><${Art} name=${picture} />${children}</div>
      <h2>${title}</h2>
      ${text && html`<p>${text}</p>`}
      ${hint && html`<small>${hint}</small>`}
    </div>`;
}

/**
 * Draws the latest penguins, and an egg for the next.
 * @param {Props} props
 */
function Colony(props) {
  const { checkup, lobby } = props;
  const [hatched, phones] = [hatchedIn(props), phonesIn(lobby)];
  const latestLast = checkup.step === "buttons" ? [...phones, ...hatched] : [...hatched, ...phones];
  const penguins = latestLast.slice(-MOST_PENGUINS).map(({ button, name, look }) => {
    const calls = lobby.newest === button;
    return html`
      <li key=${button} style=${scarf(look)}>
        <div key=${calls && checkup.sounds} class=${classes(calls && "calls")}>
          <${Art} name=${calls ? "cheer" : "penguin"} wears=${look} />
        </div>
        <${Name} text=${name} />
      </li>`;
  });
  const hosts = /** @type {const} */ (["right", "wrong"])
    .filter((ruling) => checkup.found.includes(HOST_BUTTONS[ruling]))
    .map((ruling) => html`<li key=${ruling} class="ruling ${ruling}">${words.hostsButtons[ruling]}</li>`);
  const egg = checkup.step === "buttons" && html`<li key="egg" aria-hidden="true"><i class="egg" /></li>`;
  return html`<ul class="colony">${penguins}${egg}${hosts}</ul>`;
}

/** @param {Props} props */
function GoOn(props) {
  const { step, held, can_go_on, pin_on } = props.checkup;
  const touch = step === "pin" && !pin_on ? words.touchShow : words.touch;
  const prompt = html`<${Prompt} text=${callOf(props)} touch=${held ? words.holding : touch} button=${0} />`;
  return html`<p class=${classes("call go-on", held && "held")}>${can_go_on && prompt}</p>`;
}

/** @param {Props} props */
function callOf({ checkup: { step, steps, found, held, pin_on }, lobby }) {
  const hasPhone = phonesIn(lobby).length > 0;
  if (held) return words.holding;
  const hasButtons = hasPlayersButton(found);
  if (step === "pin") {
    if (!hasButtons) return pin_on ? words.notedByKey : words.showByKey;
    return pin_on ? words.noted : words.show;
  }
  if (!hasButtons && hasPhone) return words.byPhone;
  if (step === "buttons") return hasButtons && words.allFound;
  if (step === steps.at(-1)) return words.play;
  return step === "phone" && !hasPhone ? words.skip : words.goOn;
}
