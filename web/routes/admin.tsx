import type { LinksFunction } from "@remix-run/cloudflare";
import { Outlet, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { countWaitingWork } from "#domain/office/dashboard";
import stylesheet from "../admin/admin.css?url";
import { BackToSetup } from "../admin/dashboard/back-to-setup";
import { accessOf } from "../admin/layout/access.server";
import { PausedBanner } from "../admin/layout/paused-banner";
import { Sidebar } from "../admin/layout/sidebar";
import { TabBar } from "../admin/layout/tab-bar";
import { BarSearch } from "../admin/search/bar-search";
import { valueOrErrorPage } from "../http/refusal.server";
import { forStaff } from "../http/route.server";
import { sessionEnd } from "../http/session.server";
import { type LiveHandle, useLiveUpdates } from "../live/use-live-updates";
import { useSessionEnd } from "../live/use-session-end";
import { FlashMessage } from "../ui/flash-message";
import { TopBar, TopBarLink } from "../ui/top-bar";

export const links: LinksFunction = () => [{ rel: "stylesheet", href: stylesheet }];

export const handle: LiveHandle = { live: ["CurrUserUpdated"] };

export const loader = forStaff.loader(async (visit) => {
  const { shop, admin } = visit;
  return {
    work: valueOrErrorPage(await countWaitingWork(shop, admin)),
    access: accessOf(admin),
    adminId: admin.id,
    sessionEnd: await sessionEnd(visit),
  };
});

export default function Admin(): ReactElement {
  const { work: loaded, access, adminId, sessionEnd } = useLoaderData<typeof loader>();
  const pushed = useLiveUpdates("admin");
  const work = pushed && pushed.countedAt > loaded.countedAt ? pushed : loaded;
  useSessionEnd(sessionEnd);
  return (
    <>
      <TopBar title="Admin Dashboard" home="/admin" wide search={<BarSearch />}>
        <TopBarLink to="/admin">Go Home</TopBarLink>
        <TopBarLink to="/home">Go To User</TopBarLink>
      </TopBar>
      {/* `--tab-bar` is the height that anything stuck to the screen's foot must clear. */}
      <div className="flex [--tab-bar:calc(3.5rem+1px)] xl:[--tab-bar:0px]">
        <Sidebar work={work} access={access} />
        <TabBar work={work} access={access} />
        <main className="mx-auto w-full max-w-7xl min-w-0 px-4 pt-3 pb-24 md:pt-6 xl:px-6 xl:pb-10">
          {work.isPaused && <PausedBanner mayResume={access.isAdmin} />}
          <FlashMessage />
          {loaded.isSettingUp && <BackToSetup adminId={adminId} />}
          <Outlet context={work} />
        </main>
      </div>
    </>
  );
}
