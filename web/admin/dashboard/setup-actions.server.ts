import { z } from "zod";
import { getRouteRanges } from "#domain/fulfilment/costs";
import { hideSetup, routeToSuppliers } from "#domain/office/setup";
import { setupPages } from "#values/setup";
import type { Refused } from "../../forms/form.server";
import { valueOrErrorPage } from "../../http/refusal.server";
import type { AdminPost } from "../../http/route.server";

export const setupSchema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("routes"), shown: z.string() }),
  z.object({ intent: z.literal("hide") }),
]);

export async function runSetupAction(post: AdminPost<typeof setupSchema>): Promise<Response | Refused> {
  const { shop, admin, input, refuse, finish } = post;
  if (input.intent === "hide") {
    const hidden = await hideSetup(shop, admin);
    return hidden.ok
      ? finish("/admin", "The list is hidden. Its pages are still in the menu.")
      : refuse(hidden);
  }
  const saved = await routeToSuppliers(shop, admin, input.shown);
  // A redirect, so that the list shows what is true now.
  if (!saved.ok) return finish("/admin", { tone: "warning", text: saved.message });
  // Suppliers names each bundle that the supplier does not sell.
  const ranges = valueOrErrorPage(await getRouteRanges(shop, admin));
  const hasUnsold = ranges.some(({ unsold }) => unsold.length > 0);
  return finish(hasUnsold ? setupPages.routes : "/admin", `Routes saved. ${input.shown}`);
}
