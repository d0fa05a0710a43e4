import { findNetwork, networks } from "#values/networks";
import { invalid, ok, type Result, refuse } from "#values/result";
import { offerKey } from "#values/sizes";
import { cleanLine } from "#values/text";
import type { Package, Product } from "./catalog";

/** Finds the package that is on sale under this network and offer, or refuses with the reason. */
export function findOffer(
  catalog: Product[],
  wanted: { network: string; offer: string },
): Result<{ product: Product; package: Package }> {
  const network = findNetwork(wanted.network);
  if (!network) return invalid("network", `The network must be one of ${networks.join(", ")}.`);
  const offer = cleanLine(wanted.offer);
  if (offer === "") return invalid("offer", "Choose an offer.");

  const product = catalog.find((candidate) => candidate.network === network);
  if (!product) return refuse("unknown_offer", `This shop does not sell ${network}.`, "network");
  if (product.status === "out of stock")
    return refuse("out_of_stock", `${network} is out of stock.`, "network");
  const key = offerKey(offer);
  const found = product.packages.find((item) => item.isOnSale && offerKey(item.offer) === key);
  if (!found)
    return refuse("unknown_offer", `${network} has no ${offer.slice(0, 60)} offer on sale.`, "offer");
  return ok({ product, package: found });
}
