import { Link, useNavigate } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Product } from "#domain/selling/catalog";
import { afa, findNetwork, type Network } from "#values/networks";
import { plural } from "#values/text";
import { NETWORK_LOOKS, NetworkName } from "../../buying/network-look";
import { Select } from "../../ui/field";
import { Badge, StatusBadge } from "../../ui/status-badge";
import { useHydrated } from "../../ui/use-hydrated";

const CHOICES: readonly Network[] = ["MTN", "AirtelTigo", "Telecel", afa];

export function productPath(network: Network | undefined): string {
  return `/admin/products${network ? `?network=${NETWORK_LOOKS[network].slug}` : ""}`;
}

export function NetworkChoice({ network }: { network: Network | undefined }): ReactElement {
  const navigate = useNavigate();
  return (
    <Select
      name="network"
      label="Network"
      value={network ?? ""}
      options={CHOICES}
      disabled={!useHydrated()}
      onChange={({ target }) => navigate(productPath(findNetwork(target.value)))}
    >
      <option value="">Select Network</option>
    </Select>
  );
}

/** Each network's status and number of packages, shown until one is chosen. */
export function ProductOverview({ catalog }: { catalog: Product[] }): ReactElement {
  return (
    <ul className="grid gap-3 sm:grid-cols-2">
      {CHOICES.map((network) => {
        const product = catalog.find((candidate) => candidate.network === network);
        const onSale = product?.packages.filter(({ isOnSale }) => isOnSale).length ?? 0;
        return (
          <li key={network}>
            <Link
              to={productPath(network)}
              className="flex items-center justify-between gap-3 rounded-2xl border border-line bg-surface p-4 font-semibold shadow-card hover:bg-sunken"
            >
              <span>
                <NetworkName network={network} />
                <span className="block text-sm font-normal text-muted">{`${plural(onSale, "package")} on sale`}</span>
              </span>
              {product ? <StatusBadge status={product.status} /> : <Badge tone="neutral">Not set up</Badge>}
            </Link>
          </li>
        );
      })}
    </ul>
  );
}
