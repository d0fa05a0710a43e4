import { setRoute, suppliersFor } from "#domain/fulfilment/delivery";
import { type SupplierName, supplierLabel } from "#domain/fulfilment/suppliers";
import type { Shop } from "#domain/kernel";
import { adminsOnly, isAdmin, type User } from "#domain/people/accounts";
import type { Network } from "#values/networks";
import { ok, type Result, refuse } from "#values/result";
import { loadSetupState, type SetupState } from "./state";

/** With no supplier, the network is delivered by hand. */
type ProposedRoute = { network: Network; supplier: SupplierName | undefined };

/** For each network that is on sale and has no route, the first connected supplier that serves it. */
export function proposeRoutes(shop: Shop, { onSale, routed }: SetupState): ProposedRoute[] {
  return onSale
    .filter((network) => !routed.includes(network))
    .map((network) => ({ network, supplier: suppliersFor(shop, network)[0] }));
}

/** Such as "MTN and Telecel: DataMart. AFA Registration: by hand." */
export function describeRoutes(shop: Shop, routes: ProposedRoute[]): string {
  return [...new Set(routes.map(({ supplier }) => supplier))]
    .map((name) => {
      const own = routes.flatMap(({ network, supplier }) => (supplier === name ? network : []));
      return `${new Intl.ListFormat("en-GB").format(own)}: ${name ? supplierLabel(shop, name) : "by hand"}.`;
    })
    .join(" ");
}

/** Saves the proposed routes, if they are still those that `shown` describes. It never changes a saved route. */
export async function routeToSuppliers(shop: Shop, admin: User, shown: string): Promise<Result<null>> {
  if (!isAdmin(admin)) return adminsOnly;
  const routes = proposeRoutes(shop, await loadSetupState(shop, admin));
  if (describeRoutes(shop, routes) !== shown)
    return refuse(
      "wrong_status",
      "Nothing was changed, because the routes or suppliers are no longer as shown.",
    );
  for (const { network, supplier } of routes) {
    const saved = await setRoute(shop, admin, network, supplier ? [supplier] : []);
    if (!saved.ok) return saved;
  }
  return ok(null);
}
