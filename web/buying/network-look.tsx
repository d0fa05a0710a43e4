import type { ReactElement } from "react";
import type { Network } from "#values/networks";

/** `slug` is the network in an address; `findNetwork` reads it back. */
export const NETWORK_LOOKS: Record<Network, { slug: string; colorClasses: string }> = {
  MTN: { slug: "mtn", colorClasses: "bg-mtn text-on-mtn" },
  Telecel: { slug: "telecel", colorClasses: "bg-telecel text-white" },
  AirtelTigo: { slug: "airteltigo", colorClasses: "bg-airteltigo text-white" },
  "AFA Registration": { slug: "afa", colorClasses: "bg-afa text-white" },
};

/** The buy dialog's first step, filled in with `order` if one is given. */
export function buyPath(network: Network, order?: { offer: string; receiver: string }): string {
  const path = `/home/buy/${NETWORK_LOOKS[network].slug}`;
  return order ? `${path}?${new URLSearchParams({ offer: order.offer, receiver: order.receiver })}` : path;
}

export function NetworkName({ network }: { network: Network }): ReactElement {
  return (
    <span className="inline-flex items-baseline gap-2">
      <span className={`size-2.5 shrink-0 rounded-full ${NETWORK_LOOKS[network].colorClasses}`} />
      {network}
    </span>
  );
}
