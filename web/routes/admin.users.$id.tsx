import { useActionData, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { z } from "zod";
import { getEarningsOverview } from "#domain/money/earnings";
import { getStaffApprovals } from "#domain/money/top-ups";
import { listStatement } from "#domain/money/wallet";
import { correctEmail, getUser, handOutResetLink } from "#domain/people/accounts";
import { levelLabel } from "#values/levels";
import { formatPhone } from "#values/phone";
import { mapOk } from "#values/result";
import { UserChangeButtons, UserChangeDialog } from "../admin/users/level-and-ban";
import { changeLevelOrStatus, USER_CHANGES, userChangeSchema } from "../admin/users/level-and-ban.server";
import { StaffGrants } from "../admin/users/staff-grants";
import { grantsSchema, saveGrants } from "../admin/users/staff-grants.server";
import { type ResetLink, UserAccess } from "../admin/users/user-access";
import { UserEarnings } from "../admin/users/user-earnings";
import { EarningsHistory } from "../earnings/earnings-history";
import { chosen, readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage, valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { Card } from "../ui/card";
import { DateFact, Fact, Facts, MoneyFact } from "../ui/facts";
import { DateFilters } from "../ui/filters";
import { LONG_PAGES, listAddress } from "../ui/list-address";
import { ListControls } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";
import { StatusBadge } from "../ui/status-badge";
import { StatementTable } from "../wallet/statement-table";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("User");
export const handle: LiveHandle<typeof loader> = { subject: ({ user }) => user.id };

export const loader = forAdmins.loader(async ({ shop, admin, url, params }) => {
  const userId = params.id ?? "";
  const query = readListQuery(url, LONG_PAGES);
  const showsEarnings = url.searchParams.has("earnings");
  const [user, page, earnings, approvals] = await Promise.all([
    getUser(shop, admin, userId),
    showsEarnings ? null : listStatement(shop, admin, { ...query, userId }),
    getEarningsOverview(shop, admin, showsEarnings ? { ...query, userId } : { size: 1, userId }),
    getStaffApprovals(shop, admin, userId),
  ]);
  const change = chosen(url, "change", USER_CHANGES);
  return {
    user: valueOrErrorPage(user),
    page: page && datedPageOrErrorPage(page),
    earnings: valueOrErrorPage(earnings),
    approvals: valueOrErrorPage(approvals),
    change,
  };
});

const schema = z.discriminatedUnion("intent", [
  userChangeSchema,
  grantsSchema,
  z.object({ intent: z.literal("email"), email: z.string() }),
  z.object({ intent: z.literal("resetLink") }),
]);

export const action = forAdmins.action(schema, async (post) => {
  const { shop, admin, url, params, input, refuse, finish } = post;
  const userId = params.id ?? "";
  if (input.intent === "resetLink") {
    const made = await handOutResetLink(shop, admin, userId);
    if (!made.ok) return refuse(made);
    const { token, expiresAt } = made.value;
    return { link: { url: `${shop.url}/reset-password/${token}`, expiresAt } };
  }
  const message =
    input.intent === "email"
      ? mapOk(await correctEmail(shop, admin, userId, input.email), () => "Email updated successfully")
      : input.intent === "grants"
        ? await saveGrants({ ...post, input })
        : await changeLevelOrStatus({ ...post, input });
  return message.ok ? finish(listAddress(url), message.value) : refuse(message);
});

export default function OneUser(): ReactElement {
  const { user, page, earnings, approvals, change } = useLoaderData<typeof loader>();
  const answer = useActionData<{ link?: ResetLink }>();
  return (
    <>
      <div className="wrap-anywhere">
        <PageHeader title={user.username} back={{ to: "/admin/users", label: "Users" }} />
      </div>
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
        <Card title="Account">
          <div className="-mt-2 mb-3">
            <Facts>
              <Fact label="Phone">{formatPhone(user.phone)}</Fact>
              <Fact label="Level">{levelLabel(user)}</Fact>
              <Fact label="Status">
                <StatusBadge status={user.status} />
              </Fact>
              <MoneyFact label="Wallet" pesewas={user.balancePesewas} />
              <DateFact label="Registered" at={user.createdAt} />
            </Facts>
          </div>
          <UserChangeButtons user={user} />
        </Card>
        {user.isOrdersOnly && <StaffGrants user={user} today={approvals} />}
        {/* Changing the e-mail address cancels the reset link, so the key clears it from the screen. */}
        <UserAccess key={user.email} user={user} made={answer?.link} />
        {(earnings.history.rows.length > 0 || !page) && (
          <UserEarnings earnings={earnings} showsHistory={!page} />
        )}
      </div>
      <section className="mt-6 md:mt-8">
        <h2 className="mb-3 font-semibold">{page ? "Wallet statement" : "Earnings history"}</h2>
        {page ? (
          <>
            <ListControls sizes={LONG_PAGES}>
              <DateFilters />
            </ListControls>
            <StatementTable page={page} reader="admin" />
          </>
        ) : (
          <EarningsHistory page={earnings.history} />
        )}
      </section>
      {change && <UserChangeDialog change={change} user={user} />}
    </>
  );
}
