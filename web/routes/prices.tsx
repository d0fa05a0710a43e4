import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { Link, useLoaderData } from "@remix-run/react";
import { PackageOpen } from "lucide-react";
import type { ReactElement } from "react";
import { getPriceList } from "#domain/selling/catalog";
import { takesCards } from "#domain/selling/checkout";
import { offersGuests } from "#domain/selling/guests";
import { getOwnStore } from "#domain/selling/stores";
import { levelLabels } from "#values/levels";
import { priceListText, sellingListText } from "#values/share-text";
import { currentCaller } from "../http/session.server";
import { pageTitle, useRootData } from "../layout/root-data";
import { type LiveHandle, useLiveUpdates } from "../live/use-live-updates";
import { PriceCard } from "../public-pages/price-card";
import { PublicPage } from "../public-pages/public-page";
import { EmptyState } from "../ui/empty-state";
import { ShareButtons } from "../ui/share-buttons";

export const meta = pageTitle("Prices");
export const handle: LiveHandle = { live: ["productsUpdated", "CurrUserUpdated"] };

export async function loader(args: LoaderFunctionArgs) {
  const user = (await currentCaller(args))?.user ?? null;
  const { shop } = args.context;
  const [priceList, own, isForGuests] = await Promise.all([
    getPriceList(shop, user),
    user && getOwnStore(shop, user),
    !user && offersGuests(shop),
  ]);
  // An agent's prices are her costs, so what she can copy is her selling list.
  const sellingList = own?.ok ? sellingListText(own.value, takesCards(shop)) : null;
  return {
    level: user?.level ?? null,
    isForGuests,
    sellingList,
    products: priceList.filter(({ packages }) => packages.length > 0),
  };
}

export default function Prices(): ReactElement {
  const { level, isForGuests, sellingList, products } = useLoaderData<typeof loader>();
  const tier = levelLabels[level && level !== "Admin" ? level : "Customer"];
  const text = priceListText(`${useRootData().shopName}: ${tier} prices`, products);
  return (
    <PublicPage
      title="Prices"
      description={`${tier} prices, in Ghana cedis.`}
      enter={level ? "Buy Bundle" : isForGuests ? "Sign in" : "Sign in to buy"}
      wide
    >
      {level && <LiveUpdates />}
      {products.length === 0 && (
        <EmptyState icon={PackageOpen} title="Nothing on sale yet">
          Prices will appear here as soon as the shop has added its bundles.
        </EmptyState>
      )}
      {products.length > 0 && (
        <div className="mb-4 flex flex-wrap gap-2">
          <ShareButtons
            text={sellingList ?? text}
            what={sellingList ? "your selling prices" : "the price list"}
          />
          {sellingList && (
            <p className="basis-full text-sm text-muted">
              This copies{" "}
              <Link to="/home/store/prices" className="link">
                your selling prices
              </Link>
              , for your customers. The prices below are your costs.
            </p>
          )}
        </div>
      )}
      <div className="gap-4 sm:columns-2 lg:columns-3">
        {products.map((product) => (
          <PriceCard
            key={product.id}
            product={product}
            buyer={level ? "user" : isForGuests ? "guest" : null}
          />
        ))}
      </div>
    </PublicPage>
  );
}

/** A component, so that only someone who is signed in opens the socket. */
function LiveUpdates(): null {
  useLiveUpdates();
  return null;
}
