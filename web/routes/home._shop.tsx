import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { Link, Outlet, useLoaderData } from "@remix-run/react";
import { PackageOpen, Plus } from "lucide-react";
import type { ReactElement } from "react";
import { getPriceList } from "#domain/catalog/price-list";
import { imageAddress } from "#values/images";
import { levelLabels } from "#values/levels";
import type { LiveHandle } from "../live/use-live-updates";
import { pageTitle } from "../root-data";
import { requireUser } from "../session.server";
import { BalanceCard } from "../shop/balance-card";
import { Notice } from "../shop/notice";
import { ProductCard, type ShelfProduct } from "../shop/product-card";
import { useShopper } from "../shop/use-shopper";
import { EmptyState } from "../ui/empty-state";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Buy Bundle");
export const handle: LiveHandle = { live: ["productsUpdated"] };

export async function loader(args: LoaderFunctionArgs) {
  const priceList = await getPriceList(args.context.shop, await requireUser(args));
  const products = priceList.map(
    ({ network, status, imageId, packages }): ShelfProduct => ({
      network,
      image: imageAddress(imageId),
      offers:
        status === "available" ? packages.map(({ offer, pricePesewas }) => ({ offer, pricePesewas })) : [],
    }),
  );
  return { products };
}

export default function Shop(): ReactElement {
  const { products } = useLoaderData<typeof loader>();
  const { username, level } = useShopper();
  return (
    <>
      <Notice />
      <BalanceCard label="Wallet balance" note={`${username} · ${levelLabels[level]}`}>
        <Link
          to="/home/topup"
          className="button min-h-11 gap-1 bg-white pr-3.5 pl-2.5 text-sm text-wallet outline-white max-[359px]:hidden"
        >
          <Plus size={18} />
          Top up
        </Link>
      </BalanceCard>
      <h1 className="mt-4 mb-2.5 font-bold md:mt-8 md:mb-4 md:text-xl">Buy a bundle</h1>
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
