import { Link } from "@remix-run/react";
import { ArrowRight, IdCard, Signal } from "lucide-react";
import type { ReactElement } from "react";
import type { NetworkNotice } from "#domain/fulfilment/delivery-times";
import { formatCedis } from "#values/money";
import { afa, type Network } from "#values/networks";
import { buyPath, NETWORK_LOOKS } from "./network-look";

/** A product as the buy screen needs it. It has no offers while it is out of stock. */
export type ShelfProduct = {
  network: Network;
  image?: string | null;
  offers: { offer: string; pricePesewas: number }[];
  delivery?: NetworkNotice | null;
};

const CARD = "flex h-full min-h-24 flex-col justify-between gap-1 rounded-2xl p-3 md:min-h-44 md:p-5";

export function ProductCard({ network, image, offers, delivery }: ShelfProduct): ReactElement {
  const { colorClasses } = NETWORK_LOOKS[network];
  if (offers.length === 0) {
    return (
      <div className={`${CARD} bg-sunken text-muted ring-1 ring-line ring-inset`}>
        <CardFace network={network} image={image} caption="Out of stock" />
      </div>
    );
  }
  const fromPesewas = Math.min(...offers.map(({ pricePesewas }) => pricePesewas));
  return (
    <Link
      to={buyPath(network)}
      preventScrollReset
      className={`${CARD} ${colorClasses} relative shadow-card transition hover:-translate-y-0.5 hover:shadow-lg active:scale-98`}
    >
      <CardFace network={network} image={image} caption={`From ${formatCedis(fromPesewas)}`} />
      <span className="absolute top-5 right-3 text-xs font-semibold md:top-8 md:right-5 md:text-sm">
        {delivery ? <DeliveryLabel {...delivery} /> : <ArrowRight size={18} />}
      </span>
    </Link>
  );
}

function DeliveryLabel({ state, label }: NetworkNotice): ReactElement {
  return (
    <span className={state === "usual" ? undefined : "rounded-full bg-surface px-2 py-0.5 text-warning"}>
      <span className="sr-only"> Delivery: </span>
      {label}
    </span>
  );
}

type FaceProps = Pick<ShelfProduct, "network" | "image"> & { caption: string };

function CardFace({ network, image, caption }: FaceProps): ReactElement {
  const Icon = network === afa ? IdCard : Signal;
  return (
    <>
      <span className="relative grid size-9 place-items-center overflow-hidden rounded-xl bg-current/15 md:size-14">
        {image ? (
          <img src={image} alt="" loading="lazy" className="absolute size-full bg-white object-contain" />
        ) : (
          <Icon size={18} strokeWidth={2.5} />
        )}
      </span>
      <span>
        <span className="block leading-tight font-bold tracking-tight md:text-xl">{network}</span>{" "}
        <span className="block text-sm">{caption}</span>
      </span>
    </>
  );
}
