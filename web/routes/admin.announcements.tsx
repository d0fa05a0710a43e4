import { useLoaderData, useSearchParams } from "@remix-run/react";
import { Megaphone } from "lucide-react";
import type { ReactElement } from "react";
import { getAnnouncements } from "#domain/messaging/announcements";
import { splitLinks } from "#values/linked-text";
import { plainSmsPrice } from "#values/sms-price";
import { actOnAnnouncements, announcementForms } from "../admin/announcements/actions.server";
import { AnnouncementCard } from "../admin/announcements/announcement-card";
import { Composer } from "../admin/announcements/composer";
import { FailuresDialog, StopDialog } from "../admin/announcements/dialogs";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { EmptyState } from "../ui/empty-state";
import { Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Announcements");
export const handle: LiveHandle = { live: ["announcementsUpdated"] };

const PAGE_SIZE = 10;

export const loader = forAdmins.loader(async ({ shop, admin, url: { searchParams } }) => {
  const request = { size: PAGE_SIZE, cursor: searchParams.get("cursor") || undefined };
  const { page, smsPerHundredPesewas, ...rest } = valueOrErrorPage(
    await getAnnouncements(shop, admin, request, searchParams.get("failed") ?? ""),
  );
  const rows = page.rows.map((row) => ({ ...row, text: splitLinks(row.text) }));
  return { ...rest, page: { ...page, rows }, smsPrice: plainSmsPrice(smsPerHundredPesewas) };
});

export const action = forAdmins.action(announcementForms, actOnAnnouncements);

export default function Announcements(): ReactElement {
  const { page, failures, hasSms, smsPrice } = useLoaderData<typeof loader>();
  const [params] = useSearchParams();
  const [stopping, withdrawing] = [params.get("stop"), params.get("withdraw")];
  return (
    <>
      <PageHeader
        title="Announcements"
        description="Each shows in the app, and goes to linked Telegram chats."
      />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <Composer hasSms={hasSms} smsPrice={smsPrice} />
        <section aria-label="Sent" className="flex flex-col gap-4">
          {page.rows.length === 0 && (
            <EmptyState icon={Megaphone} title="Nothing sent yet">
              Tell people of new prices, or that a network is down. You see whom it reaches before it goes.
            </EmptyState>
          )}
          {page.rows.map((row) => (
            <AnnouncementCard key={row.id} {...row} />
          ))}
          {(page.next || page.previous) && <Pager page={page} />}
        </section>
      </div>
      {stopping && <StopDialog id={stopping} />}
      {withdrawing && <StopDialog id={withdrawing} withdraws />}
      {params.has("failed") && <FailuresDialog failures={failures} />}
    </>
  );
}
