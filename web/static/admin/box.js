// The Box tab: its health, sound, microphone, network and power.

import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api, useReply } from "./api.js";
import { Button, Field, Form, Link, Submit } from "./controls.js";
import { useChanges, useDraft } from "./drafts.js";
import { Hint, Panel, Table } from "./layout.js";
import { Microphone } from "./microphone.js";
import { toast } from "./toast.js";
import { Update } from "./update.js";

/** @import { Reply } from "./api.js" */

/** @param {import("./admin.js").TabProps} props */
export function BoxTab({ state, lost, level }) {
  /** @type {Reply<Views.SettingsView>} */
  const { data: settings } = useReply("/api/settings");
  /** @type {Reply<Views.Diagnosis>} */
  const { data: diagnosis } = useReply("/api/doctor");
  if (!settings || !diagnosis) return null;
  return html`
    <${Health} diagnosis=${diagnosis} />
    <${Checkup} checkup=${state.checkup} />
    <${Sound} settings=${settings} />
    <${Microphone} level=${level} />
    ${settings.installed && html`<${Wifi} />`}
    <${Update} lost=${lost} />
    <${ThisBox} installed=${settings.installed} />`;
}

/** @param {{ diagnosis: Views.Diagnosis }} props */
function Health({ diagnosis }) {
  const rows = diagnosis.findings.map(({ part, level, text }) => {
    const state = say.box.levels[level];
    return [part, level === "fault" ? html`<b class="concern">${state}</b>` : state, text];
  });
  return html`
    <${Panel} title=${say.box.health}>
      <div class="findings"><${Table} label=${say.box.health} headings=${say.box.healthHeadings} rows=${rows} /></div>
    <//>`;
}

/** @param {{ settings: Views.SettingsView }} props */
function Sound({ settings }) {
  const changes = useChanges("sound", { volume: String(settings.volume), quiet_hours: settings.quiet_hours });
  async function save() {
    await changes.save(({ volume, quiet_hours }) =>
      api("POST /api/settings", { quiet_hours, ...(volume && { volume: Number(volume) }) }),
    );
    toast(say.box.saved);
  }
  return html`
    <${Panel} title=${say.box.sound}>
      <${Form} submit=${save}>
        <div class="grid">
          <${Field} label=${say.box.volume} type="range" min="0" max="100" ...${changes.bind("volume")} />
          <${Field} label=${say.box.quietHours} field="quiet_hours" ...${changes.bind("quiet_hours")} />
        </div>
        <div class="row"><${Submit}>${say.box.saveSound}<//></div>
      <//>
    <//>`;
}

function Wifi() {
  const [name, setName] = useDraft("network", "");
  const [password, setPassword] = useDraft("password", "");
  async function join() {
    if (!confirm(say.admin.confirmJoin(name))) return;
    await api("POST /api/network", { name, password });
    setPassword("");
    toast(say.box.joining);
  }
  return html`
    <${Panel} title=${say.box.wifi}>
      <${Form} submit=${join}>
        <div class="grid">
          <${Field} label=${say.box.network} value=${name} onValue=${setName} field="name" required maxlength="32" />
          <${Field} label=${say.box.password} value=${password} onValue=${setPassword} field="password" type="password" minlength="8" maxlength="63" autocomplete="off" />
        </div>
        <div class="row"><${Submit}>${say.box.join}<//></div>
      <//>
    <//>`;
}

/** @param {{ installed: boolean }} props */
function ThisBox({ installed }) {
  const logOut = () => api("POST /admin/logout").then(() => location.reload());
  const shutDown = () => api("POST /api/shutdown").then(() => toast(say.box.shuttingDown));
  return html`
    <${Panel} title=${say.box.title}>
      <div class="row">
        <${Link} href="/">${say.box.screen}<//>
        <${Link} href="/matrix">${say.matrix.title}<//>
        <${Button} onClick=${logOut}>${say.box.logOut}<//>
        ${installed && html`<${Button} ask=${say.box.confirmShutDown} onClick=${shutDown}>${say.box.shutDown}<//>`}
      </div>
    <//>`;
}

/** @param {{ checkup: Views.CheckupView | null }} props */
function Checkup({ checkup }) {
  const words = say.checkup;
  const toggle = () => api(checkup ? "DELETE /api/checkup" : "POST /api/checkup");
  return html`
    <${Panel} title=${words.title}>
      <${Hint}>${words.about}<//>
      <div class="row"><${Button} onClick=${toggle}>${checkup ? words.stop : words.start}<//></div>
      ${checkup && html`<p role="status">${words.running(words.steps[checkup.step])}</p>`}
      <${Hint}>${words.aboutReport}<//>
      <div class="row"><${Link} href="/api/doctor/report">${words.report}<//></div>
    <//>`;
}
