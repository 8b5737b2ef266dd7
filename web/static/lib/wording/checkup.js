// What the first-run check says.

import { listed, plural } from "./phrases.js";

/** @import { OfNumber, OfText } from "./phrases.js" */

export const checkup = {
  /** @type {Record<Views.CheckupView["step"], string>} */
  steps: { buttons: "Buttons", sound: "Sound", phone: "Phones", pin: "Your PIN" },
  hello: "Hello! Slap a button.",
  hatch: "There is a penguin in every one.",
  /** @type {OfNumber} */
  hatched: (count) => `${plural(count, "penguin")}! Any more?`,
  slapEach: "Slap each of your buttons, one at a time.",
  noPenguin: "No penguin? Check that button’s wires, or plug it in again.",
  plugIn: "USB buzzers and keyboards can be plugged in now.",
  noButtons: "No buttons? Use a phone",
  phoneWorks: "Your phone is your button!",
  orButtons: "Got real buttons too? Slap each one.",
  hostsButtons: { right: "Host’s Right", wrong: "Host’s Wrong" },
  hear: "Can you hear the fanfare?",
  again: "Slap to hear it again.",
  silent: "Nothing? Turn the television up, or plug in a USB speaker. The games work without sound, too.",
  muted: "The box is set to be silent just now: its volume is 0, or these are its quiet hours.",
  scan: "Scan the code",
  anyPhone: "Any phone is a buzzer, with no app.",
  sameWifi: "No page? Put the phone on the same network as the box.",
  stayOn: "No page? Stay on the box’s Wi-Fi, with mobile data off.",
  /** @param {string[]} names */
  greet: (names) => `Hello, ${names.length > 2 ? "everyone" : listed(names)}!`,
  came: "Your phone is in. That is all that guests have to do.",
  noNetwork: "The box has no network yet",
  getNetwork: "Plug in a network cable, or wait a minute for its own Wi-Fi.",
  setCountry: "Still nothing? Wi-Fi is off until you type your country in country.txt, on the box’s card.",
  noWayIn:
    "No buttons? Plug in a USB keyboard. Phones need a network cable, or your country in country.txt on the box’s card.",
  alone: "Is this box yours, and are you alone?",
  offer: "Next comes the owner’s PIN. It is shown only once, so have a pen ready.",
  needsKeyboard: "No phone can show it. No buttons? Plug a USB keyboard into the box, now or at its next start.",
  orWait: "Guests here? Just wait. The games begin, and the PIN keeps until the box is next switched on.",
  pin: "This PIN is for you alone",
  /** @type {OfText} */
  opens: (address) => `It opens the host’s page, at ${address}`,
  writeDown: "Write it down, or take a photo. Slap for more time.",
  ifLost: "Lost it? Add a file called reset-pin to the box’s card, on any computer.",
  elsewhere: "The PIN is on the box’s own display",
  show: "Hold a button down to show the PIN",
  showByKey: "Hold 1 on the box’s keyboard to show the PIN",
  holding: "Keep holding…",
  allFound: "Got them all? Hold a button down to go on",
  goOn: "Hold a button down to go on",
  skip: "No phone? Hold a button down to go on",
  play: "Hold a button down, and let’s play!",
  noted: "Got it? Hold a button down, and let’s play!",
  notedByKey: "Got it? Hold 1 again, and let’s play!",
  byPhone: "Hold the big button on your phone to go on",
  touch: "Press and hold here to go on",
  touchShow: "Press and hold here to show the PIN",
  room: "Room",
  onPhone: "Hello! Look at the big screen",
  holdPhone: "Look at the big screen. Hold to go on",
  notByPhone: "Only a press on the box shows its PIN. The games begin in a moment",
  title: "Something wrong?",
  about:
    "The first-run check can run again on the television: slap each button, hear the sound, and scan the code. It does not show the PIN.",
  start: "Run the check",
  stop: "Stop the check",
  /** @type {OfText} */
  running: (step) => `The check is on the television. Now: ${step}.`,
  report: "Download a report",
  aboutReport: "The report is for whoever helps you. It holds no names, PIN or passwords.",
};
