import type { Shop } from "#domain/kernel";
import { offersGuests } from "#domain/selling/guests";
import { type Refusal, refusalStatus } from "#values/result";
import type { Visit } from "../../http/route.server";
import { respond } from "../http/respond.server";
import { type Brand, shopPath } from "../layout/brand";
import { Banner, ButtonLink } from "../layout/parts";

type Explanation = { title: string; text: string; way: { href: string; label: string } };

/** Why nothing is sold at this address, and the way on. Earlier orders can always be reached. */
export async function showUnavailable({ shop }: Visit, brand: Brand, refusal: Refusal): Promise<Response> {
  const { title, text, way } = await explain(shop, brand, refusal);
  const body = (
    <>
      <Banner mark="alert" tone="warning" title={title} text={text} />
      <ButtonLink href={way.href} isPrimary>
        {way.label}
      </ButtonLink>
      <ButtonLink href={`${brand.path}?show=orders`}>Find an earlier order</ButtonLink>
    </>
  );
  return respond({ brand, title, body }, refusalStatus[refusal.code]);
}

async function explain(
  shop: Shop,
  { path, seller }: Brand,
  { code, message }: Refusal,
): Promise<Explanation> {
  const signIn = { href: "/", label: "Sign in or create an account" };
  if (path === shopPath) return { title: "Sign in to buy", text: message, way: signIn };
  // A store that will open again keeps its customers.
  if (code !== "not_found")
    return { title: "This store is closed", text: message, way: { href: path, label: "Check again" } };
  return {
    title: "There is no store here",
    text: "Check the link, or ask whoever sent it for their new one.",
    way: (await offersGuests(shop)) ? { href: shopPath, label: `Buy from ${seller}` } : signIn,
  };
}
