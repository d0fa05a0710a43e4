import { Link } from "@remix-run/react";
import { ChevronRight } from "lucide-react";
import type { ReactElement } from "react";
import type { PricedPackage, PricedProduct } from "#domain/selling/catalog";
import { afa } from "#values/networks";
import { buyPath, NETWORK_LOOKS } from "../buying/network-look";
import { Money } from "../ui/money";
import { StatusBadge } from "../ui/status-badge";

/** `buyer` is null for a visitor who would have to sign in first. */
type Props = { product: PricedProduct; buyer: "user" | "guest" | null };

export function PriceCard({ product, buyer }: Props): ReactElement {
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
      <ul className="divide-y divide-line">
        {packages.map((item) => (
          <li key={item.id}>
            <PriceRow product={product} buyer={buyer} item={item} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function PriceRow({
  product: { network, status },
  buyer,
  item,
}: Props & { item: PricedPackage }): ReactElement {
  const isLink = status === "available" && (buyer === "user" || (buyer === "guest" && network !== afa));
  const layout = "flex min-h-11 items-center gap-3 px-4 py-2.5";
  const content = (
    <>
      <span className="flex-1 wrap-anywhere">{item.offer}</span>
      <span className="font-semibold">
        <Money pesewas={item.pricePesewas} />
      </span>
      {isLink && <ChevronRight size={16} className="text-muted" />}
    </>
  );
  if (!isLink) return <div className={layout}>{content}</div>;
  const offer = new URLSearchParams({ offer: item.offer });
  const to =
    buyer === "guest"
      ? `/buy?network=${NETWORK_LOOKS[network].slug}&${offer}`
      : `${buyPath(network)}?${offer}`;
  return (
    // A guest's pages are outside the router.
    <Link to={to} reloadDocument={buyer === "guest"} discover="none" className={`${layout} hover:bg-sunken`}>
      {content}
    </Link>
  );
}
