import { useLoaderData } from "@remix-run/react";
import type { ReactElement } from "react";
import { getUser, listUsers } from "#domain/people/accounts";
import { levelLabels, levelNamed, userStatusFilters } from "#values/levels";
import { SearchCutOff } from "../admin/lists/search-cut-off";
import { UserChangeDialog } from "../admin/users/level-and-ban";
import { changeLevelOrStatus, USER_CHANGES, userChangeSchema } from "../admin/users/level-and-ban.server";
import { UserTable } from "../admin/users/user-table";
import { chosen, readListQuery } from "../http/list-query.server";
import { datedPageOrErrorPage, valueOrErrorPage } from "../http/refusal.server";
import { forAdmins } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import type { LiveHandle } from "../live/use-live-updates";
import { ListExport } from "../ui/export-links";
import { DateFilters, Filter } from "../ui/filters";
import { LONG_PAGES, listAddress } from "../ui/list-address";
import { ListControls, Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Manage Users");
export const handle: LiveHandle = { live: ["userUpdated"] };

/** `?change=&user=` opens the dialog for a level or a status. */
export const loader = forAdmins.loader(async ({ shop, admin, url }) => {
  const query = readListQuery(url, LONG_PAGES);
  const level = levelNamed(url.searchParams.get("level") ?? "");
  const change = chosen(url, "change", USER_CHANGES);
  const [page, user] = await Promise.all([
    listUsers(shop, admin, { ...query, level, status: chosen(url, "status", userStatusFilters) }),
    change ? getUser(shop, admin, url.searchParams.get("user") ?? "") : null,
  ]);
  const changing = change && user ? { change, user: valueOrErrorPage(user) } : null;
  return { page: datedPageOrErrorPage(page), changing };
});

export const action = forAdmins.action(userChangeSchema, async (post) => {
  const message = await changeLevelOrStatus(post);
  return message.ok ? post.finish(listAddress(post.url), message.value) : post.refuse(message);
});

export default function Users(): ReactElement {
  const { page, changing } = useLoaderData<typeof loader>();
  return (
    <>
      <PageHeader title="Manage Users" />
      <ListControls searchLabel="Search Users" sizes={LONG_PAGES}>
        <Filter name="level" label="Level" all="All levels" choices={Object.values(levelLabels)} />
        <Filter name="status" label="Status" all="All statuses" choices={userStatusFilters} />
        <DateFilters />
      </ListControls>
      <SearchCutOff page={page} keys="the start of a username, phone number or e-mail" />
      <UserTable users={page.rows} />
      <Pager page={page} />
      <ListExport path="/admin/export/users" />
      {changing && <UserChangeDialog {...changing} />}
    </>
  );
}
