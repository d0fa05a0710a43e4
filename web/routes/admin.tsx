import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { countWaitingWork } from "#domain/office/dashboard";
import { PausedBanner } from "../admin/layout/paused-banner";
import { SectionBar } from "../admin/layout/section-bar";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { sessionEnd } from "../http/session.server";
import { type LiveHandle, useLiveUpdates } from "../live/use-live-updates";
import { useSessionEnd } from "../live/use-session-end";
import { FlashMessage } from "../ui/flash-message";
import { TopBar, TopBarLink } from "../ui/top-bar";

export const handle: LiveHandle = { live: ["CurrUserUpdated"] };

export const loader = forStaff.loader(async (visit) => {
  const { shop, admin } = visit;
  return {
    work: valueOrErrorPage(await countWaitingWork(shop, admin)),
    isStaff: admin.isOrdersOnly,
    sessionEnd: await sessionEnd(visit),
  };
});

export default function Admin(): ReactElement {
  const { work: loaded, isStaff, sessionEnd } = useLoaderData<typeof loader>();
  const pushed = useLiveUpdates("admin");
  const work = pushed && pushed.countedAt > loaded.countedAt ? pushed : loaded;
  useSessionEnd(sessionEnd);
  return (
    <>
      <TopBar title="Admin Dashboard" home="/admin" wide>
        <TopBarLink to="/admin">Go Home</TopBarLink>
        <TopBarLink to="/home">Go To User</TopBarLink>
      </TopBar>
      <SectionBar work={work} isStaff={isStaff} />
      <main className="mx-auto w-full max-w-7xl px-4 pt-4 pb-10 md:pt-8">
        {work.isPaused && <PausedBanner mayResume={!isStaff} />}
        <FlashMessage />
        <Outlet context={work} />
      </main>
    </>
  );
}
