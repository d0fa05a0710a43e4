import { Link, Outlet, useLoaderData } from "@remix-run/react";
import { PackageOpen, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { levelLabels } from "#values/levels";
import { ProductCard } from "../buying/product-card";
import { loadShelf } from "../buying/shelf.server";
import { CartLink } from "../cart/cart-link";
import { PasteBox } from "../cart/paste-box";
import { forUsers } from "../http/route.server";
import { Notice } from "../layout/notice";
import { pageTitle } from "../layout/root-data";
import { useShopper } from "../layout/use-shopper";
import type { LiveHandle } from "../live/use-live-updates";
import { EmptyState } from "../ui/empty-state";
import { Message } from "../ui/message";
import { BalanceCard } from "../wallet/balance-card";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Buy Bundle");
export const handle: LiveHandle = { live: ["productsUpdated", "deliveryTimesUpdated"] };

/** From this balance up, the Top up button would wrap on a phone, so it is hidden. The top bar has it too. */
const WIDE_BALANCE_PESEWAS = 100_000;

export const loader = forUsers.loader(({ shop, user }) => loadShelf(shop, user));

export default function Shop(): ReactElement {
  const { username, level, balancePesewas } = useShopper();
  const { products, closedSign } = useLoaderData<typeof loader>();
  return (
    <>
      <Notice />
      {level === "Admin" && (
        <Link to="/admin" className="button mb-3 w-full bg-accent text-on-accent">
          Open the admin area
        </Link>
      )}
      {closedSign && (
        <Message tone="warning" className="mb-3">
          {closedSign}
        </Message>
      )}
      <BalanceCard label="Wallet balance" note={`${username} · ${levelLabels[level]}`}>
        <Link
          to="/home/topup"
          className={`button min-h-11 gap-1 bg-white pr-3.5 pl-2.5 text-sm text-wallet outline-white ${balancePesewas < WIDE_BALANCE_PESEWAS ? "max-[359px]:hidden" : "max-sm:hidden"}`}
        >
          <Plus size={18} />
          Top up
        </Link>
      </BalanceCard>
      <div className="mt-1 flex items-center justify-between md:mt-6 md:mb-2">
        <h1 className="font-bold md:text-xl">Buy a bundle</h1>
        <CartLink />
      </div>
      {products.length > 0 && <PasteBox />}
      {products.length === 0 ? (
        <EmptyState icon={PackageOpen} title="Nothing on sale yet">
          The shop is still being set up. Bundles will appear here as soon as they are added.
        </EmptyState>
      ) : (
        <ul className="grid grid-cols-2 gap-3 md:grid-cols-4 md:gap-4">
          {products.map((product) => (
            <li key={product.network}>
              <ProductCard {...product} />
            </li>
          ))}
        </ul>
      )}
      <Outlet context={products} />
    </>
  );
}
