import { useLoaderData, useSearchParams } from "@remix-run/react";
import { Tags } from "lucide-react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getUserPrices, setSpecialPrices } from "#domain/selling/catalog";
import { levelLabel } from "#values/levels";
import { plural } from "#values/text";
import { SpecialPriceEditor } from "../admin/products/special-price-editor";
import { displayName } from "../admin/users/user-name";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { priceFieldName, readPriceFields } from "../store/price-fields";
import { ButtonLink } from "../ui/button";
import { Confirm } from "../ui/confirm";
import { EmptyState } from "../ui/empty-state";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Special prices");

export const loader = forAdmins.loader(async ({ shop, admin, params }) => {
  const { user, packages, version } = valueOrErrorPage(await getUserPrices(shop, admin, params.id ?? ""));
  return { id: user.id, name: displayName(user), level: levelLabel(user), packages, version };
});

const schema = z.looseObject({ ifVersion: z.string() });

export const action = forAdmins.action(
  schema,
  async ({ shop, admin, params, url, input, refuse, finish }) => {
    const prices = input.intent === "clear" ? [] : readPriceFields(input);
    const saved = await setSpecialPrices(shop, admin, params.id ?? "", {
      prices,
      ifVersion: input.ifVersion,
    });
    if (!saved.ok) {
      const row = prices.find((_, place) => saved.field === `prices.${place}`);
      return refuse(row ? { ...saved, field: priceFieldName(row) } : saved);
    }
    const { user, packages } = saved.value;
    if (prices.length === 0) return finish(url.pathname, `${displayName(user)} pays their level's prices.`);
    const text = `Saved: ${displayName(user)} has ${plural(prices.length, "special price")}.`;
    const doubts = packages.filter(({ warning }) => warning).length;
    return finish(
      url.pathname,
      doubts === 0
        ? text
        : { tone: "warning", text: `${text} Check the ${plural(doubts, "warning")} below.` },
    );
  },
);

export default function SpecialPrices(): ReactElement {
  const { id, name, level, packages, version } = useLoaderData<typeof loader>();
  const [params] = useSearchParams();
  const count = packages.filter(({ specialPricePesewas }) => specialPricePesewas !== null).length;
  return (
    <div className="max-w-2xl">
      <PageHeader
        title="Special prices"
        description={`What ${name} pays in place of the ${level} price: here, in chat, by API and in their store. A special price stays when you change other prices, or their level.`}
        back={{ to: `/admin/users/${id}`, label: name }}
      >
        {count > 0 && (
          <ButtonLink to="?clear" variant="secondary" size="small" preventScrollReset>
            Remove all special prices
          </ButtonLink>
        )}
      </PageHeader>
      {packages.length > 0 ? (
        <SpecialPriceEditor key={version} packages={packages} level={level} version={version} />
      ) : (
        <EmptyState
          icon={Tags}
          title="The shop has no packages yet"
          action={<ButtonLink to="/admin/price-list">Paste a price list</ButtonLink>}
        >
          Add them first, then give this user their own prices.
        </EmptyState>
      )}
      {count > 0 && params.has("clear") && (
        <Confirm
          title={`Remove ${plural(count, "special price")}?`}
          intent="clear"
          values={{ ifVersion: version }}
          confirmLabel="Remove"
          danger
        >
          <p className="wrap-anywhere">{`${name} will pay the ${level} price for everything.`}</p>
        </Confirm>
      )}
    </div>
  );
}
