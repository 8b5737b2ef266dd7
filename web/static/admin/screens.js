// Pairing another screen, such as a laptop on a projector.

import { html } from "../lib/preact.js";
import { say } from "../lib/wording.js";
import { api } from "./api.js";
import { Button, Field, Form, Submit } from "./controls.js";
import { Hint, Panel } from "./layout.js";
import { toast } from "./toast.js";

/** @param {{ host: Views.HostView, invitation: Views.Invitation | null }} props */
export function Screens({ host, invitation }) {
  const words = say.room.screens;

  /** @type {(fields: Record<string, string>, form: HTMLFormElement) => Promise<void>} */
  async function pair({ number }, form) {
    await api("POST /api/screens", { number });
    form.reset();
    toast(words.paired);
  }

  const forget = () => api("DELETE /api/screens").then(() => toast(words.forgotten));
  const paired = html`
    <div class="row">
      <p>${words.count(host.screens)}</p>
      <${Button} ask=${words.confirmForget} onClick=${forget}>${words.forget}<//>
    </div>`;
  return html`
    <${Panel} title=${words.title}>
      <${Hint}>${words.about(invitation?.address ?? "")}<//>
      <${Form} submit=${pair}>
        <div class="row end">
          <${Field} label=${words.number} name="number" required inputmode="numeric" maxlength="8" autocomplete="off" />
          <${Submit} look="primary">${words.pair}<//>
        </div>
      <//>
      ${host.screens > 0 && paired}
    <//>`;
}
