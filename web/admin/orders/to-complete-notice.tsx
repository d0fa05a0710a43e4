import { Link, useSearchParams } from "@remix-run/react";
import type { ReactElement } from "react";
import type { ShownOrder } from "#domain/selling/orders";
import { Message } from "../../ui/message";
import { toCompletePath } from "./order-moves";

type Props = { orders: ShownOrder[]; unreporting: { name: string; label: string }[] };

/** Points out the orders on this page that will stay open until an admin completes them. */
export function ToCompleteNotice({ orders, unreporting }: Props): ReactElement {
  const [params] = useSearchParams();
  const present = unreporting.filter(({ name }) =>
    orders.some(({ supplier, status }) => supplier === name && status === "processing"),
  );
  return (
    <>
      {present.map(({ name, label }) => (
        <Message key={name} tone="info" className="mb-3">
          {`${label} does not report deliveries. Tick those that have arrived, and complete them. `}
          {(params.get("supplier") !== name || params.get("status") !== "processing") && (
            <Link to={toCompletePath(name)} className="underline">
              Show only its open orders
            </Link>
          )}
        </Message>
      ))}
    </>
  );
}
