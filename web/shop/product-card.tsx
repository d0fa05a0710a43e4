import { Link } from "@remix-run/react";
import { ArrowRight, IdCard, Signal } from "lucide-react";
import type { ReactElement } from "react";
import { formatCedis } from "#values/money";
import { afa, type Network } from "#values/networks";
import { buyPath, NETWORK_LOOKS } from "./network-look";

/** A product as the buy screen needs it. It has no offers while it is out of stock. */
export type ShelfProduct = { network: Network; offers: { offer: string; pricePesewas: number }[] };

const CARD = "flex h-full min-h-28 flex-col justify-between gap-2 rounded-2xl p-3.5 md:min-h-44 md:p-5";

export function ProductCard({ network, offers }: ShelfProduct): ReactElement {
  const { face } = NETWORK_LOOKS[network];
  if (offers.length === 0) {
    return (
      <div className={`${CARD} bg-sunken text-muted ring-1 ring-line ring-inset`}>
        <CardFace network={network} caption="Out of stock" />
      </div>
    );
  }
  if (network === afa) {
    return (
      <div className={`${CARD} ${face}`}>
        <CardFace network={network} caption="Coming soon" />
      </div>
    );
  }
  const fromPesewas = Math.min(...offers.map(({ pricePesewas }) => pricePesewas));
  return (
    <Link
      to={buyPath(network)}
      preventScrollReset
      className={`${CARD} ${face} relative shadow-card transition hover:-translate-y-0.5 hover:shadow-lg active:scale-98`}
    >
      <CardFace network={network} caption={`From ${formatCedis(fromPesewas)}`} />
      <ArrowRight size={18} className="absolute top-5 right-3.5 md:top-8 md:right-5" />
    </Link>
  );
}

function CardFace({ network, caption }: { network: Network; caption: string }): ReactElement {
  const Icon = network === afa ? IdCard : Signal;
  return (
    <>
      <span className="grid size-8 place-items-center rounded-full bg-current/15 md:size-11">
        <Icon size={18} strokeWidth={2.5} />
      </span>
      <span>
        <span className="block leading-tight font-bold tracking-tight md:text-xl">{network}</span>{" "}
        <span className="block text-sm">{caption}</span>
      </span>
    </>
  );
}
