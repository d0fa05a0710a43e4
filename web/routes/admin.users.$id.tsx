import { useActionData, useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { isKeySpent } from "#domain/kernel/idempotency";
import { getEarningsOverview } from "#domain/money/earnings";
import { getStaffApprovals } from "#domain/money/top-ups";
import { listStatement } from "#domain/money/wallet";
import { getUserOverview } from "#domain/office/user-overview";
import { countSpecialPrices } from "#domain/people/accounts";
import { levelLabel } from "#values/levels";
import { formatPhone } from "#values/phone";
import { AdjustmentDialog, AdjustmentDone, AmountDialog } from "../admin/users/adjustment";
import { draftAdjustmentFor } from "../admin/users/adjustment.server";
import { UserChangeDialog } from "../admin/users/level-and-ban";
import { USER_CHANGES } from "../admin/users/level-and-ban.server";
import { StaffGrants } from "../admin/users/staff-grants";
import { type ResetLink, UserAccess } from "../admin/users/user-access";
import { UserAccount } from "../admin/users/user-account";
import { runUserAction, userActionSchema } from "../admin/users/user-actions.server";
import { UserActivity, UserTotals } from "../admin/users/user-activity";
import { UserEarnings } from "../admin/users/user-earnings";
import { displayName } from "../admin/users/user-name";
import { NoteDialog, UserNote } from "../admin/users/user-note";
import { FreezeDialog, RestrictionNotices } from "../admin/users/user-restrictions";
import { UserWallet, WriteOffDialog } from "../admin/users/user-wallet";
import { EarningsHistory } from "../earnings/earnings-history";
import { addressKey, requireKey } from "../forms/address-key.server";
import { toFailure, typedValues } from "../forms/failure";
import { StrayRefusal } from "../forms/stray-refusal";
import { chosen, readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage, valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { DateFilters } from "../ui/filters";
import { LONG_PAGES } from "../ui/list-address";
import { ListControls } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";
import { StatementTable } from "../wallet/statement-table";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("User");
export const handle: LiveHandle<typeof loader> = { subject: ({ user }) => user.id };

/** `?change=` opens a dialog. `?direction=` asks how much to credit or debit, and with `&amount=` confirms it. */
export const loader = forAdmins.loader(async (visit) => {
  const { shop, admin, url, params } = visit;
  const userId = params.id ?? "";
  const query = readListQuery(url, LONG_PAGES);
  const showsEarnings = url.searchParams.has("earnings");
  const key = addressKey(visit);
  const [found, page, earnings, approvals, isDone] = await Promise.all([
    getUserOverview(shop, admin, userId),
    showsEarnings ? null : listStatement(shop, admin, { ...query, userId }),
    getEarningsOverview(shop, admin, showsEarnings ? { ...query, userId } : { size: 1, userId }),
    getStaffApprovals(shop, admin, userId),
    key !== null && isKeySpent(shop, admin.id, key),
  ]);
  const overview = valueOrErrorPage(found);
  const change = chosen(url, "change", [...USER_CHANGES, "freeze", "note", "writeOff"] as const);
  const typed = typedValues(url.searchParams);
  const draft = typed.amount === undefined ? null : draftAdjustmentFor(overview.user, typed);
  if (draft?.ok || change === "writeOff") requireKey(visit);
  return {
    ...overview,
    specialPriceCount: countSpecialPrices(overview.user),
    page: page && datedPageOrErrorPage(page),
    earnings: valueOrErrorPage(earnings),
    approvals: valueOrErrorPage(approvals),
    change,
    direction: chosen(url, "direction", ["credit", "debit"] as const),
    draft: draft?.ok ? draft.value : null,
    failure: draft && !draft.ok ? toFailure(draft, typed) : null,
    isDone,
  };
});

export const action = forAdmins.action(userActionSchema, runUserAction);

export default function OneUser(): ReactElement {
  const {
    user,
    totals,
    recent,
    debtLines,
    note,
    restrictions,
    page,
    earnings,
    approvals,
    specialPriceCount,
  } = useLoaderData<typeof loader>();
  const answer = useActionData<{ link?: ResetLink }>();
  return (
    <>
      <div className="wrap-anywhere">
        <PageHeader
          title={displayName(user)}
          description={`${formatPhone(user.phone)} · ${levelLabel(user)}`}
          back={{ to: "/admin/users", label: "Users" }}
        />
      </div>
      <RestrictionNotices user={user} restrictions={restrictions} />
      <UserTotals totals={totals} />
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
        <div className="flex flex-col gap-4">
          <UserWallet user={user} debtLines={debtLines} />
          <UserNote note={note} />
          <UserAccount user={user} specialPriceCount={specialPriceCount} />
          {user.isOrdersOnly && <StaffGrants user={user} today={approvals} />}
        </div>
        <div className="flex flex-col gap-4 *:mb-0">
          <UserActivity user={user} recent={recent} />
          {(earnings.history.rows.length > 0 || !page) && (
            <UserEarnings earnings={earnings} showsHistory={!page} />
          )}
          {/* Changing the e-mail address cancels the reset link, so the key clears it from the screen. */}
          <UserAccess key={user.email} user={user} made={answer?.link} />
        </div>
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
      <OpenDialog />
      <StrayRefusal />
    </>
  );
}

function OpenDialog(): ReactElement | null {
  const { user, note, change, direction, draft, failure, isDone } = useLoaderData<typeof loader>();
  if (draft) return isDone ? <AdjustmentDone draft={draft} /> : <AdjustmentDialog draft={draft} />;
  if (direction) return <AmountDialog name={displayName(user)} direction={direction} failure={failure} />;
  if (change === "note") return <NoteDialog note={note} />;
  if (change === "freeze") return <FreezeDialog user={user} />;
  if (change === "writeOff") return user.debtPesewas > 0 && !isDone ? <WriteOffDialog user={user} /> : null;
  return change ? <UserChangeDialog change={change} user={user} /> : null;
}
