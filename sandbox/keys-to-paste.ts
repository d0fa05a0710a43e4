import { html } from "hono/html";
import { connectionPath } from "#values/connections";
import { serviceDescriptions } from "../server/services";
import type { Html } from "./page";
import { sandboxValues } from "./settings";

/** What each stand-in's account page would show its owner, under the labels of the shop's Connections page. */
export function keysToPaste(shopUrl: string): Html {
  const services = serviceDescriptions
    .filter(({ settings, enabledBy }) => !enabledBy && !settings.key.isGenerated)
    .map(({ name, label, settings }) => {
      const values: Record<string, string> = sandboxValues(name);
      const rows = Object.entries(settings).map(
        ([field, setting]) =>
          setting.label &&
          values[field] &&
          html`<p><small>${setting.label}</small><br /><code id="${setting.name}">${values[field]}</code></p>`,
      );
      return html`<h3><a href="${shopUrl}${connectionPath(name)}" target="_blank">${label}</a></h3>${rows}`;
    });
  return html`<section id="keys">
    <h2>Keys to paste</h2>
    <p>Tap one to select it. The stand-ins refuse a real key.</p>
    ${services}
  </section>`;
}
