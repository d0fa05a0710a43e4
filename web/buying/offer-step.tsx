import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import { formatCedis } from "#values/money";
import { parsePhone } from "#values/phone";
import type { Failure, FormValues } from "../forms/failure";
import { Form } from "../forms/form";
import { useShopper } from "../layout/use-shopper";
import { type Option, PhoneField, Select } from "../ui/field";
import { Message } from "../ui/message";
import { Money } from "../ui/money";
import { ShelfDeliveryMessage } from "./delivery-message";
import { MethodChoice } from "./method-choice";
import { NetworkName } from "./network-look";
import type { ShelfProduct } from "./product-card";

type Props = ShelfProduct & {
  typed: { offer: string; receiver: string };
  failure: Failure | null;
  recent: string[];
  /** Goes in the confirm step's URL, which saves the redirect that would otherwise add a key. */
  idempotencyKey: string;
};

export function OfferStep({ network, offers, typed, failure, recent, idempotencyKey }: Props): ReactElement {
  if (offers.length === 0) {
    return <Message tone="warning">{`${network} is out of stock. Please check again later.`}</Message>;
  }
  // The select cannot hold an offer that was withdrawn, so that refusal shows above it.
  const isWithdrawn = typed.offer !== "" && !offers.some(({ offer }) => offer === typed.offer);
  const fields = isWithdrawn ? ["receiver"] : ["offer", "receiver"];
  return (
    <Form method="get" fields={fields} failure={failure} replace preventScrollReset>
      <p className="-mt-2 font-semibold">
        <NetworkName network={network} /> <span className="font-normal text-muted">data bundle</span>
      </p>
      <ShelfDeliveryMessage network={network} />
      <OfferSelect offers={offers} chosen={typed.offer} />
      <PhoneField
        name="receiver"
        label="Receiver phone number"
        defaultValue={typed.receiver}
        hint={`The number that gets the bundle.${recent.length > 0 ? " Tap for recent ones." : ""}`}
        list="recent-receivers"
        autoComplete="off"
        check={parsePhone}
        required
      />
      <datalist id="recent-receivers">
        {recent.map((receiver) => (
          <option key={receiver} value={receiver} />
        ))}
      </datalist>
      <input type="hidden" name="key" value={idempotencyKey} />
      <WalletBalance />
      <MethodChoice offers={offers} step="confirm" ready={isComplete} />
    </Form>
  );
}

export function OfferSelect(props: Pick<ShelfProduct, "offers"> & { chosen: string }): ReactElement {
  const options = props.offers.map(
    ({ offer, pricePesewas }): Option => [offer, `${offer} - ${formatCedis(pricePesewas)}`],
  );
  return (
    <Select name="offer" label="Offer" defaultValue={props.chosen} options={options} required>
      <option value="">Choose here</option>
    </Select>
  );
}

export function WalletBalance(): ReactElement {
  const { balancePesewas } = useShopper();
  return (
    <div className="flex items-center justify-between gap-2 rounded-xl bg-page px-3 py-2 text-sm">
      <p className="shrink-0 text-muted">
        Wallet balance <Money pesewas={balancePesewas} className="block font-semibold text-ink" />
      </p>
      <Link to="/home/topup" className="link flex min-h-11 items-center text-right">
        Topup your wallet here
      </Link>
    </div>
  );
}

function isComplete({ offer, receiver = "" }: FormValues): boolean {
  return Boolean(offer) && parsePhone(receiver).ok;
}
