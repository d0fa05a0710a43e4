import type { LoaderFunctionArgs } from "@remix-run/cloudflare";
import { Outlet, type ShouldRevalidateFunction, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { countUnread } from "#domain/messaging/notifications";
import { getSupportMenu } from "#domain/messaging/telegram";
import { takesCards } from "#domain/selling/checkout";
import { describeDebt } from "#values/debts";
import { isAgentLevel } from "#values/levels";
import { splitLinks } from "#values/linked-text";
import { useCartOwner } from "../cart/use-stored-cart";
import { requireCaller, sessionEnd } from "../http/session.server";
import { Bell } from "../layout/bell";
import { BottomBar } from "../layout/bottom-bar";
import { useRootData } from "../layout/root-data";
import type { Shopper } from "../layout/use-shopper";
import { type LiveHandle, useLiveUpdates } from "../live/use-live-updates";
import { useSessionEnd } from "../live/use-session-end";
import { PublicLinks } from "../public-pages/public-links";
import { FlashMessage } from "../ui/flash-message";
import { TopBar, TopBarLink } from "../ui/top-bar";

export const handle: LiveHandle = { live: ["CurrUserUpdated", "noticeUpdated", "notificationsUpdated"] };

/** Remix does not reload data after a refusal, but a conflict may mean that the card fee has changed. */
export const shouldRevalidate: ShouldRevalidateFunction = ({ actionStatus, defaultShouldRevalidate }) =>
  actionStatus === 409 || defaultShouldRevalidate;

export async function loader(args: LoaderFunctionArgs) {
  const [{ user }, { info, support }] = await Promise.all([
    requireCaller(args),
    getSupportMenu(args.context.shop),
  ]);
  const { id, username, level, balancePesewas } = user;
  const shopper: Shopper = {
    username,
    level,
    balancePesewas,
    debtNotice: user.debtPesewas > 0 ? describeDebt(user.debtPesewas) : null,
    mayPayByCard: takesCards(args.context.shop),
    cardFeeBasisPoints: info.cardFeeBasisPoints,
    cartOwner: id,
  };
  return {
    shopper,
    isAgent: isAgentLevel(level),
    notice: splitLinks(info.notice),
    // This runs beside the page's own read, so it adds nothing to the wait.
    unread: await countUnread(args.context.shop, user),
    support,
    sessionEnd: await sessionEnd(args),
    year: new Date(args.context.shop.now()).getUTCFullYear(),
  };
}

export default function Home(): ReactElement {
  const { shopper, isAgent, support, unread, sessionEnd, year } = useLoaderData<typeof loader>();
  const { shopName, footerCredit } = useRootData();
  useLiveUpdates();
  useCartOwner(shopper.cartOwner);
  useSessionEnd(sessionEnd);
  return (
    <div className="flex min-h-dvh flex-col max-md:pb-15">
      <TopBar title={shopName} home="/home">
        <TopBarLink to="/home/topup">Topup</TopBarLink>
        {/* An admin's bar has no room for it on a phone, where the Home tab leads to the same page. */}
        <div className={shopper.level === "Admin" ? "max-sm:hidden" : undefined}>
          <TopBarLink to="/home">Buy Bundle</TopBarLink>
        </div>
        {shopper.level === "Admin" && <TopBarLink to="/admin">Admin</TopBarLink>}
        <Bell unread={unread} />
      </TopBar>
      <BottomBar support={support} isAgent={isAgent} />
      <main className="mx-auto w-full max-w-5xl flex-1 px-4 pt-4 md:pt-8">
        <FlashMessage />
        <Outlet />
      </main>
      <footer className="px-4 py-6 text-center text-xs text-muted">
        <PublicLinks />
        {`© ${year} ${shopName}`}
        {footerCredit && ` · ${footerCredit}`}
      </footer>
    </div>
  );
}
