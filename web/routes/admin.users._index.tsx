import type { ActionFunctionArgs, LoaderFunctionArgs } from "@remix-run/cloudflare";
import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { getUser, listUsers } from "#domain/people/accounts";
import { levelLabels, levelNamed, userStatuses } from "#values/levels";
import { SearchCutOff } from "../admin/lists/search-cut-off";
import { UserChangeDialog } from "../admin/users/level-and-ban";
import { changeLevelOrStatus, USER_CHANGES, userChangeSchema } from "../admin/users/level-and-ban.server";
import { UserTable } from "../admin/users/user-table";
import { parseForm } from "../forms/form.server";
import { redirectWithFlash } from "../http/flash.server";
import { chosen, readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage, valueOrErrorPage } from "../http/refusal.server";
import { requireAdmin } from "../http/session.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { ExportLinks } from "../ui/export-links";
import { DateFilters, Filter } from "../ui/filters";
import { listAddress } from "../ui/list-address";
import { ListControls, Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Manage Users");
export const handle: LiveHandle = { live: ["userUpdated"] };

const PAGE_SIZES = [10, 20, 50, 100];

/** `?change=&user=` opens the dialog for a level or a status. */
export async function loader(args: LoaderFunctionArgs) {
  const { shop } = args.context;
  const admin = await requireAdmin(args);
  const url = new URL(args.request.url);
  const query = readListQuery(args.request, PAGE_SIZES);
  const level = levelNamed(url.searchParams.get("level") ?? "");
  const change = chosen(url, "change", USER_CHANGES);
  const [page, user] = await Promise.all([
    listUsers(shop, admin, { ...query, level, status: chosen(url, "status", userStatuses) }),
    change ? getUser(shop, admin, url.searchParams.get("user") ?? "") : null,
  ]);
  const changing = change && user ? { change, user: valueOrErrorPage(user) } : null;
  return { page: datedPageOrErrorPage(page), size: query.size, changing };
}

export async function action(args: ActionFunctionArgs) {
  const admin = await requireAdmin(args);
  const form = await parseForm(args.request, userChangeSchema);
  if (!form.ok) return form.refused;
  const message = await changeLevelOrStatus(args.context.shop, admin, form.input);
  if (!message.ok) return form.refuse(message);
  return redirectWithFlash(args.request, listAddress(new URL(args.request.url)), message.value);
}

export default function Users(): ReactElement {
  const { page, size, changing } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Manage Users">
        <ExportLinks path="/admin/export/users" />
      </PageHeader>
      <ListControls searchLabel="Search Users" sizes={PAGE_SIZES} size={size}>
        <Filter name="level" label="Level" all="All levels" choices={Object.values(levelLabels)} />
        <Filter name="status" label="Status" all="All statuses" choices={userStatuses} />
        <DateFilters />
      </ListControls>
      <SearchCutOff page={page} keys="the start of a username, phone number or e-mail" />
      <UserTable users={page.rows} />
      <Pager page={page} />
      {changing && <UserChangeDialog {...changing} />}
    </>
  );
}
