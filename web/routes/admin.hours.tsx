import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import {
  closureAt,
  getOpeningHours,
  type OpeningHours,
  setClosedNow,
  setOpeningHours,
  usualShift,
} from "#domain/selling/hours";
import { describeWeek, formatClockTime, runsPastMidnight, weekdays } from "#values/weekdays";
import { WeekForm } from "../admin/settings/week-form";
import { Form, SubmitButton } from "../forms/form";
import type { Flash } from "../http/flash.server";
import { valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { Card } from "../ui/card";
import { Message } from "../ui/message";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Opening hours");

export const loader = forAdmins.loader(async ({ shop, admin }) => {
  const hours = valueOrErrorPage(await getOpeningHours(shop, admin));
  const days = weekdays.map((day, index) => {
    const shift = hours.week[index];
    const { opens, closes } = shift ?? usualShift;
    return { day, isOpen: Boolean(shift), opens: formatClockTime(opens), closes: formatClockTime(closes) };
  });
  return { hours, days, closure: closureAt(hours, shop.now()) };
});

const schema = z.discriminatedUnion("intent", [
  z.object({ intent: z.literal("switch"), to: z.enum(["closed", "open"]) }),
  z.object({ intent: z.literal("week"), whenClosed: z.enum(["queue", "refuse"]) }).catchall(z.string()),
]);

export const action = forAdmins.action(schema, async ({ shop, admin, input, refuse, finish }) => {
  const saved =
    input.intent === "switch"
      ? await setClosedNow(shop, admin, input.to === "closed")
      : await setOpeningHours(shop, admin, {
          keepsHours: "keepsHours" in input,
          whenClosed: input.whenClosed,
          week: weekdays.map((day) =>
            day in input ? { opens: input[`opens${day}`] ?? "", closes: input[`closes${day}`] ?? "" } : null,
          ),
        });
  if (!saved.ok) return refuse(saved);
  const state = closureAt(saved.value, shop.now()) ? "closed" : "open";
  const done = `Saved. The shop is ${state}.`;
  return finish("/admin/hours", input.intent === "week" ? withWeek(done, saved.value) : done);
});

/** Adds the week as it was stored, and warns where that may not be what was meant. */
function withWeek(done: string, { keepsHours, week, whenClosed }: OpeningHours): Flash {
  const stored = `${describeWeek(week)}. While the shop is closed, orders are ${whenClosed === "queue" ? "queued" : "refused"}.`;
  if (!keepsHours)
    return {
      tone: "warning",
      text: `${done} These hours are not in use until you tick "Keep these hours": ${stored}`,
    };
  const isOvernight = week.some((shift) => shift && runsPastMidnight(shift));
  return { tone: isOvernight ? "warning" : "success", text: `${done} Its hours are ${stored}` };
}

export default function OpeningHoursPage(): ReactElement {
  const { hours, days, closure } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader
        title="Opening hours"
        description="While the shop is closed, nothing is sent to a supplier."
      />
      <div className="grid grid-cols-1 items-start gap-4 lg:grid-cols-2">
        <Card title="Right now">
          <Form intent="switch" aria-label="Right now" replace>
            <Message tone={closure ? "warning" : "success"}>
              {closure ? `Buyers see: ${closure.message}` : "The shop is open."}
            </Message>
            <input type="hidden" name="to" value={hours.isClosedNow ? "open" : "closed"} />
            <p className="text-sm text-muted">Close now keeps the shop closed until you reopen it here.</p>
            <SubmitButton variant={hours.isClosedNow ? "primary" : "softDanger"} className="sm:self-start">
              {hours.isClosedNow ? "Reopen" : "Close now"}
            </SubmitButton>
          </Form>
        </Card>
        <Card title="The week">
          <WeekForm hours={hours} days={days} />
        </Card>
      </div>
    </>
  );
}
