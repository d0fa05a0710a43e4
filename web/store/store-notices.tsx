import { Link } from "@remix-run/react";
import type { ReactElement } from "react";
import type { OwnStore, UnderpricedBundle } from "#domain/selling/stores";
import { plural } from "#values/text";
import { Message } from "../ui/message";

/** Why guests cannot buy in her store, if they cannot. `canBePaid` is whether the shop has a payment service. */
export function StoppageNotice({
  own,
  canBePaid,
}: {
  own: OwnStore;
  canBePaid: boolean;
}): ReactElement | null {
  const { store, allowsStores } = own;
  if (store?.status === "suspended") {
    return (
      <Message tone="danger" className="mb-3 wrap-anywhere">
        The shop has suspended your store, so it sells nothing and your earnings are frozen. Contact support.
        The reason given: {store.suspendedReason}
      </Message>
    );
  }
  if (!allowsStores || !canBePaid) {
    return (
      <Message tone="warning" className="mb-3">
        Stores cannot sell in this shop for now, so your link will not take orders. Your selling prices still
        make your price list, and your profit on what you buy from your wallet.
      </Message>
    );
  }
  if (store?.status !== "closed") return null;
  return (
    <Message tone="warning" className="mb-3">
      You have closed your store. To sell again, tick “Open for orders” below and save.
    </Message>
  );
}

/** As many as can be named in a line or two. */
const BUNDLES_NAMED = 4;

export function UnderpricedNotice({
  bundles,
  hasLink,
}: {
  bundles: UnderpricedBundle[];
  hasLink?: boolean;
}): ReactElement | null {
  if (bundles.length === 0) return null;
  const names =
    bundles.length > BUNDLES_NAMED
      ? plural(bundles.length, "bundle")
      : bundles.map(({ name }) => name).join(", ");
  return (
    <Message tone="warning" className="mb-3">
      {`Your cost has risen past the price that you set for ${names}. Until you set a new price, each sells at your cost and earns you nothing. `}
      {hasLink && (
        <Link to="/home/store/prices" className="underline">
          Set prices
        </Link>
      )}
    </Message>
  );
}
