import { type FormEvent, type ReactElement, useState } from "react";
import { dataNetworks } from "#values/networks";
import { networkOfPrefix, parsePhone } from "#values/phone";
import type { ShelfProduct } from "../buying/product-card";
import { Button } from "../ui/button";
import { PhoneField, Select } from "../ui/field";
import type { CartRow } from "./stored-cart";

type Props = {
  row: CartRow;
  products: ShelfProduct[];
  busy: boolean;
  /** Null removes the row. */
  onChange: (row: CartRow | null) => void;
};

export function RowEditor({ row, products, busy, onChange }: Props): ReactElement {
  const [network, setNetwork] = useState(row.network ?? "");
  const [wanted, setWanted] = useState(row.offer ?? "");
  const offers = products.find((product) => product.network === network)?.offers ?? [];
  // A select given a value that it lacks would show, and send, its first offer.
  const offer = offers.some((item) => item.offer === wanted) ? wanted : "";

  function suggestNetwork(typed: string): void {
    const phone = parsePhone(typed);
    if (phone.ok && !network) setNetwork(networkOfPrefix(phone.value) ?? "");
  }

  function save(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const receiver = String(new FormData(event.currentTarget).get("receiver")).slice(0, 30);
    onChange({ line: row.line, text: row.text, network, offer, receiver, customer: row.customer });
  }

  return (
    <form onSubmit={save} className="mt-3 grid grid-cols-2 gap-2">
      <PhoneField
        name="receiver"
        label="Receiver"
        hideLabel
        placeholder="Receiver"
        defaultValue={row.receiver ?? ""}
        autoComplete="off"
        check={parsePhone}
        onChange={({ target }) => suggestNetwork(target.value)}
        required
        className="col-span-2"
      />
      <Select
        name="network"
        label="Network"
        hideLabel
        required
        value={network}
        options={dataNetworks}
        onChange={({ target }) => setNetwork(target.value)}
      >
        <option value="">Network</option>
      </Select>
      <Select
        name="offer"
        label="Offer"
        hideLabel
        required
        value={offer}
        options={offers.map((item) => item.offer)}
        onChange={({ target }) => setWanted(target.value)}
      >
        <option value="">{network && offers.length === 0 ? "Out of stock" : "Offer"}</option>
      </Select>
      <Button variant="softDanger" size="small" disabled={busy} onClick={() => onChange(null)}>
        Remove
      </Button>
      <Button type="submit" variant="soft" size="small" disabled={busy}>
        Save
      </Button>
    </form>
  );
}
