import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { Link, useLoaderData } from "@remix-run/react";
import { PackageOpen } from "lucide-react";
import type { ReactElement } from "react";
import { getPriceList } from "#domain/catalog/price-list";
import { levelLabels } from "#values/levels";
import { type LiveHandle, useLiveUpdates } from "../live/use-live-updates";
import { pageTitle, useRootData } from "../root-data";
import { currentCaller } from "../session.server";
import { PriceCard } from "../shop/price-card";
import { Logo } from "../ui/brand";
import { ButtonLink } from "../ui/button";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";

export const meta = pageTitle("Prices");
export const handle: LiveHandle = { live: ["productsUpdated", "CurrUserUpdated"] };

export async function loader(args: LoaderFunctionArgs) {
  const user = (await currentCaller(args))?.user ?? null;
  const priceList = await getPriceList(args.context.shop, user);
  return { level: user?.level ?? null, products: priceList.filter(({ packages }) => packages.length > 0) };
}

export default function Prices(): ReactElement {
  const { level, products } = useLoaderData<typeof loader>();
  const home = level ? "/home" : "/";
  const tier = levelLabels[level && level !== "Admin" ? level : "Customer"];
  return (
    <div className="mx-auto max-w-5xl px-4 pb-10">
      {level && <LiveUpdates />}
      <header className="mb-2 flex min-h-16 items-center justify-between gap-3 md:mb-6">
        <Link to={home} className="flex min-h-11 min-w-0 items-center gap-2.5 font-bold tracking-tight">
          <Logo />
          <span className="truncate">{useRootData().shopName}</span>
        </Link>
        <ButtonLink to={home} size="small">
          {level ? "Buy Bundle" : "Sign in to buy"}
        </ButtonLink>
      </header>
      <main>
        <PageHeader title="Prices" description={`${tier} prices, in Ghana cedis.`} />
        {products.length === 0 && (
          <EmptyState icon={PackageOpen} title="Nothing on sale yet">
            Prices will appear here as soon as the shop has added its bundles.
          </EmptyState>
        )}
        <div className="gap-4 sm:columns-2 lg:columns-3">
          {products.map((product) => (
            <PriceCard key={product.id} product={product} />
          ))}
        </div>
      </main>
    </div>
  );
}

/** A component, so that only someone who is signed in opens the socket. */
function LiveUpdates(): null {
  useLiveUpdates();
  return null;
}
