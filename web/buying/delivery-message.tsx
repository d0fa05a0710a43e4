import { useOutletContext } from "@remix-run/react";
import type { ReactElement } from "react";
import type { DeliveryNotice } from "#domain/fulfilment/delivery-times";
import { Message } from "../ui/message";
import type { ShelfProduct } from "./product-card";

/** A usual time is a quiet line, and a delay or a pause is a warning. */
export function DeliveryMessage({
  notice,
}: {
  notice?: DeliveryNotice | null | undefined;
}): ReactElement | null {
  if (!notice) return null;
  return notice.state === "usual" ? (
    <p className="text-sm text-muted">{notice.message}</p>
  ) : (
    <Message tone="warning" className="text-left">
      {notice.message}
    </Message>
  );
}

type ShelfProps = { network: string; isNewNumber?: boolean | null | undefined };

/** For a dialog that opens over the shelf. A new number does not get the usual time. */
export function ShelfDeliveryMessage({ network, isNewNumber }: ShelfProps): ReactElement | null {
  const product = useOutletContext<ShelfProduct[]>().find((one) => one.network === network);
  if (isNewNumber && product?.delivery?.state === "usual") return null;
  return <DeliveryMessage notice={product?.delivery} />;
}
