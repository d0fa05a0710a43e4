import { setRoute, suppliersFor } from "#domain/fulfilment/delivery";
import { supplierLabel } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import { ok, type Result, refuse } from "#values/result";
import { type FirstChoice, loadSetupState, type SetupState } from "./state";

/** For each network that is on sale and has no route, the first connected supplier that serves it. */
export function proposeRoutes(shop: Shop, { onSale, routes }: SetupState): FirstChoice[] {
  return onSale
    .filter((network) => !routes.some((route) => route.network === network))
    .map((network) => ({ network, supplier: suppliersFor(shop, network)[0] ?? null }));
}

/** Such as "MTN and Telecel: DataMart. AFA Registration: by hand." */
export function describeRoutes(shop: Shop, routes: FirstChoice[]): string {
  return [...new Set(routes.map(({ supplier }) => supplier))]
    .map((name) => {
      const own = routes.flatMap(({ network, supplier }) => (supplier === name ? network : []));
      return `${new Intl.ListFormat("en-GB").format(own)}: ${name ? supplierLabel(shop, name) : "by hand"}.`;
    })
    .join(" ");
}

/**
 * Saves the proposed routes, if they are still those that `shown` describes. It never changes a saved route, and
 * passes over one that is already as shown, so a repeat succeeds and finishes whatever the first try did not.
 */
export async function routeToSuppliers(shop: Shop, admin: User, shown: string): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const state = await loadSetupState(shop, admin);
  const proposed = proposeRoutes(shop, state);
  const routes = state.onSale
    .filter((network) => shown.includes(network))
    .flatMap((network) => [...state.routes, ...proposed].filter((route) => route.network === network));
  if (describeRoutes(shop, routes) !== shown)
    return refuse(
      "wrong_status",
      "Nothing was changed, because the routes or suppliers are no longer as shown.",
    );
  for (const { network, supplier } of routes.filter((route) => proposed.includes(route))) {
    const saved = await setRoute(shop, admin, network, supplier ? [supplier] : []);
    if (!saved.ok) return saved;
  }
  return ok(null);
}
