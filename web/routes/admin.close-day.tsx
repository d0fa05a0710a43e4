import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { type DayClose, getDayClose } from "#domain/office/day-close";
import { dayOf } from "#values/dates";
import { DayChoice } from "../admin/close-day/day-choice";
import { Headline } from "../admin/close-day/headline";
import { Mismatches } from "../admin/close-day/mismatches";
import { MomoCard } from "../admin/close-day/momo-card";
import { AdjustmentsCard, PayoutsCard, SmsCard } from "../admin/close-day/other-cards";
import { PaystackCard } from "../admin/close-day/paystack-card";
import { SuppliersCard } from "../admin/close-day/suppliers-card";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Close the day");

/** The page is not live, since figures that are being held against a statement must stay still. */
export const loader = forAdmins.loader(async ({ shop, admin, url }) => {
  const day = url.searchParams.get("day") ?? "";
  const closed = await getDayClose(shop, admin, day);
  const today = dayOf(shop.now());
  if (!closed.ok && closed.field) return { today, report: null, problem: closed.message };
  return { today, report: valueOrErrorPage(closed), problem: null };
});

export default function CloseDay(): ReactElement {
  const { today, report, problem } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Close the day" description="Hold these figures against your statements." />
      <DayChoice day={report?.day} today={today} />
      {problem && <Message tone="danger">{problem}</Message>}
      {report && <Report report={report} />}
    </>
  );
}

function Report({ report }: { report: DayClose }): ReactElement {
  return (
    <div className="grid grid-cols-1 gap-3 md:gap-4">
      <Headline {...report} />
      <Mismatches {...report} />
      <div className="gap-4 *:mb-3 *:break-inside-avoid md:columns-2 md:*:mb-4">
        {report.momo.map((account) => (
          <MomoCard key={account.account} {...account} />
        ))}
        <PaystackCard {...report.paystack} />
        <SuppliersCard {...report} />
        <PayoutsCard {...report} />
        <SmsCard {...report} />
        <AdjustmentsCard {...report.adjustments} />
      </div>
    </div>
  );
}
