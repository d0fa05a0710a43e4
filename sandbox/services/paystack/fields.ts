import { html } from "hono/html";
import type { Html } from "../../page";

/** A person keeps these pages in a second tab, and expects what is new when they switch to it. */
export const reloadOnReturn: Html = html`<script>
  document.addEventListener("visibilitychange", () => document.hidden || location.replace(location.href));
</script>`;

/** A button for each thing that can happen next to `reference`. The one named `usual` stands out. */
export function choices(
  action: string,
  reference: string,
  steps: { name: string; label: string }[],
  usual: string,
  more?: Html,
): Html | undefined {
  if (steps.length === 0) return undefined;
  const buttons = steps.map(
    ({ name, label }) =>
      html`<button name="choice" value="${name}" class="${name === usual ? "" : "quiet"}">${label}</button>`,
  );
  return html`<form method="post" action="${action}">
    <input type="hidden" name="reference" value="${reference}" />${buttons}${more}
  </form>`;
}

export function checkbox(name: string, label: string, isOn: boolean): Html {
  return html`<label class="check"><input type="checkbox" name="${name}" ${isOn ? "checked" : ""} />${label}</label>`;
}

export function select(name: string, label: string, options: Record<string, string>, chosen: string): Html {
  const option = ([value, text]: [string, string]): Html =>
    html`<option value="${value}" ${value === chosen ? "selected" : ""}>${text}</option>`;
  return html`<label>${label} <select name="${name}">${Object.entries(options).map(option)}</select></label>`;
}
