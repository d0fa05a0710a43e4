import { Hono } from "hono";
import { html } from "hono/html";
import { DEMO_ACCOUNTS, DEMO_PASSWORD, DEMO_STAFF } from "./demo/accounts";
import { FAULTS, type Fault, type FaultSwitch } from "./faults";
import { type Html, page } from "./page";
import { SANDBOX_SERVICES, type ServiceName } from "./settings";
import type { StandIn } from "./stand-in";

type Service = StandIn & { name: ServiceName; faults: FaultSwitch };

/** Links the shop and each stand-in's pages, and holds the fault switches. */
export function frontPage(shopUrl: string, services: Service[]): Hono {
  return new Hono()
    .get("/", (c) => c.html(page("Cedi Bundles sandbox", html`${shop(shopUrl)}${services.map(section)}`)))
    .post("/faults/:name", async (c) => {
      const { faults } = services.find(({ name }) => name === c.req.param("name")) ?? {};
      if (!faults) return c.notFound();
      const { fault, times } = await c.req.parseBody();
      if (typeof fault === "string" && fault in FAULTS)
        faults.set(fault as Fault, Number(times) || undefined);
      else faults.clear();
      return c.redirect(`/#${c.req.param("name")}`, 303);
    });
}

function shop(url: string): Html {
  return html`<section>
    <h2>The shop</h2>
    <p><a href="${url}">Sign in</a> with the password <b>${DEMO_PASSWORD}</b>, or read the
      <a href="${url}/api/docs">API reference</a>.</p>
    <table>${[...DEMO_ACCOUNTS, DEMO_STAFF].map(({ label, phone }) => html`<tr><th>${label}</th><td>${phone}</td></tr>`)}</table>
  </section>`;
}

function section({ name, links = [], faults, api }: Service): Html {
  const option = ([fault, label]: [string, string]): Html =>
    html`<option value="${fault}" ${fault === faults.current ? "selected" : ""}>${label}</option>`;
  const { label } = SANDBOX_SERVICES[name];
  return html`<section id="${name}">
    <h2>${label}</h2>
    ${links.map((link) => html`<p><a href="/${name}${link.path}">${link.label}</a></p>`)}
    ${
      api &&
      html`<form method="post" action="/faults/${name}">
        <label>How ${label} behaves
          <select name="fault"><option value="">Work properly</option>${Object.entries(FAULTS).map(option)}</select>
        </label>
        <button>Set</button>
      </form>`
    }
  </section>`;
}
