// The try-it button: is this room, with this microphone, good enough for the voice judge?

import { html, useState } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button, Labelled } from "./controls.js";
import { Panel } from "./layout.js";

const SILENCE_DB = -70;

/** @param {{ level: Views.SoundLevel | null }} props */
export function Microphone({ level }) {
  const { microphone: words } = say;
  // `before` is the last level of an earlier try. A newer one means that the box has measured the room.
  const [trying, setTrying] = useState(/** @type {{ before: Views.SoundLevel | null } | null} */ (null));
  const [trial, setTrial] = useState(/** @type {Views.VoiceTrial | null} */ (null));

  async function listen() {
    setTrial(null);
    setTrying({ before: level });
    try {
      setTrial(await api("POST /api/voice/try"));
    } finally {
      setTrying(null);
    }
  }

  const live = trying && level !== trying.before ? level : null;
  return html`
    <${Panel} title=${words.title}>
      <p class="hint">${words.about}</p>
      <${Labelled} label=${words.level}><meter min=${SILENCE_DB} max="0" value=${live?.decibels ?? SILENCE_DB} /><//>
      <div class="row"><${Button} disabled=${Boolean(trying)} onClick=${listen}>${words.tryIt}<//></div>
      <div role="status">
        ${trying && html`<p>${live ? words.speak : words.wait}</p>`}
        ${trial && html`<${Outcome} ...${trial} />`}
      </div>
    <//>`;
}

/** @param {Views.VoiceTrial} trial */
function Outcome({ hearing, fault, advice, has_old_model }) {
  const { microphone: words } = say;
  if (!advice) return html`<p>${fault ?? words.couldNotListen}</p>`;
  const { verdict, change } = words.advice[advice];
  return html`
    <p><b class=${["good", "noisy"].includes(advice) ? "" : "concern"}>${verdict}</b></p>
    <p>${hearing.heard.length > 0 && words.heard(hearing.heard.join(" "))} ${change}</p>
    ${has_old_model && html`<p class="hint">${words.oldModel}</p>`}`;
}
