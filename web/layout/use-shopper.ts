import { useRouteLoaderData } from "@remix-run/react";
import { assert } from "#values/assert";
import type { Level } from "#values/levels";

export type Shopper = {
  username: string;
  level: Level;
  balancePesewas: number;
  /** What they are told of their debt, if they have one. */
  debtNotice: string | null;
  mayPayByCard: boolean;
  cardFeeBasisPoints: number;
  /** The user's id, so that a cart on the device opens for nobody else. */
  cartOwner: string;
};

/** The signed-in user, on any screen under /home. Live updates keep it current. */
export function useShopper(): Shopper {
  const data = useRouteLoaderData<{ shopper: Shopper }>("routes/home");
  assert(data, "the screen is under /home");
  return data.shopper;
}
