import { Hono } from "hono";
import { html } from "hono/html";
import { serviceDescriptions } from "../server/services";
import { FAULTS, type Fault, type FaultSwitch } from "./faults";
import { keysToPaste } from "./keys-to-paste";
import { type Html, page } from "./page";
import type { StandIn } from "./stand-in";
import { emptyTour, tour } from "./tour";

type Service = StandIn & { name: string; faults: FaultSwitch };

/** Gives the tour and the keys, links each stand-in's pages, and holds the fault switches. */
export function frontPage(
  { shopUrl, isShopEmpty }: { shopUrl: string; isShopEmpty?: boolean },
  services: Service[],
): Hono {
  return new Hono()
    .get("/", (c) =>
      c.html(
        page(
          "Cedi Bundles sandbox",
          html`${(isShopEmpty ? emptyTour : tour)(shopUrl)}${keysToPaste(shopUrl)}<h2>Stand-ins and fault switches</h2>${services.map(section)}`,
        ),
      ),
    )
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

function section({ name, links = [], faults, api }: Service): Html {
  const option = ([fault, label]: [string, string]): Html =>
    html`<option value="${fault}" ${fault === faults.current ? "selected" : ""}>${label}</option>`;
  const label = serviceDescriptions.find((service) => service.name === name)?.label;
  return html`<section id="${name}">
    <h3>${label}</h3>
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
