import type { ReactElement } from "react";
import type { PricedProduct } from "#domain/selling/catalog";
import { NETWORK_LOOKS } from "../buying/network-look";
import { Money } from "../ui/money";
import { StatusBadge } from "../ui/status-badge";

export function PriceCard({ product }: { product: PricedProduct }): ReactElement {
  const { network, status, note, packages } = product;
  return (
    <section
      aria-label={network}
      className="mb-4 break-inside-avoid overflow-hidden rounded-2xl border border-line bg-surface shadow-card"
    >
      <div
        className={`flex items-center justify-between gap-2 px-4 py-3 ${NETWORK_LOOKS[network].colorClasses}`}
      >
        <h2 className="font-bold">{network}</h2>
        {status !== "available" && <StatusBadge status={status} />}
      </div>
      {note && <p className="border-b border-line px-4 py-2.5 text-sm wrap-anywhere text-muted">{note}</p>}
      <dl className="divide-y divide-line px-4">
        {packages.map(({ id, offer, pricePesewas }) => (
          <div key={id} className="flex justify-between gap-3 py-2.5">
            <dt className="wrap-anywhere">{offer}</dt>
            <dd className="font-semibold">
              <Money pesewas={pricePesewas} />
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
