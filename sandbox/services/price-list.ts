import type { Network } from "#values/networks";
import { mbPerGb, sizeOfOffer } from "#values/sizes";

/** These give the demo's own costs, so a new demo has no cost to correct. AFA counts as one gigabyte. */
const PESEWAS_PER_GB: Record<Network, number> = {
  MTN: 400,
  Telecel: 370,
  AirtelTigo: 380,
  "AFA Registration": 1000,
};
const SMALL_BUNDLE_MARKUP = 1.1;

export type SizesInGb = Partial<Record<Network, number[]>>;

/** What a supplier's stand-in sells, and for how much. */
export class PriceList {
  /** By network and size in MB. Null is a size that it has stopped selling. */
  readonly #prices = new Map<Network, Map<number, number | null>>();
  readonly #sellsAnySize: boolean;

  /** Without `sizes`, it sells any size. */
  constructor(sizes?: SizesInGb) {
    this.#sellsAnySize = !sizes;
    for (const [network, list] of Object.entries(sizes ?? {}) as [Network, number[]][]) {
      for (const gigabytes of list)
        this.set(network, `${gigabytes}GB`, usualPrice(network, gigabytes * mbPerGb));
    }
  }

  /** In pesewas, or undefined if it is not sold. */
  of(network: Network, sizeMb: number): number | undefined {
    const price = this.#prices.get(network)?.get(sizeMb);
    return price === undefined && this.#sellsAnySize ? usualPrice(network, sizeMb) : (price ?? undefined);
  }

  /** Sets the price of an offer such as `2GB`. With null, it is no longer sold. */
  set(network: Network, offer: string, pesewas: number | null): void {
    const prices = this.#prices.get(network) ?? new Map<number, number | null>();
    this.#prices.set(network, prices.set(sizeOfOffer(offer) ?? mbPerGb, pesewas));
  }

  listed(network: Network): { gigabytes: number; pesewas: number }[] {
    return [...(this.#prices.get(network) ?? [])]
      .flatMap(([sizeMb, pesewas]) => (pesewas === null ? [] : { gigabytes: sizeMb / mbPerGb, pesewas }))
      .sort((one, other) => one.gigabytes - other.gigabytes);
  }
}

function usualPrice(network: Network, sizeMb: number): number {
  const markup = sizeMb < mbPerGb ? SMALL_BUNDLE_MARKUP : 1;
  return Math.round((sizeMb / mbPerGb) * PESEWAS_PER_GB[network] * markup);
}
