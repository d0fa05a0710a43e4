import { Link, useLoaderData, useRouteLoaderData } from "@remix-run/react";
import { Bell, ChevronRight, Megaphone } from "lucide-react";
import { type ReactElement, useState } from "react";
import { z } from "zod";
import { listNotifications, markRead, type Notification } from "#domain/messaging/notifications";
import { type LinkedText, splitLinks } from "#values/linked-text";
import { keepNotificationsDays } from "#values/notifications";
import { Form, SubmitButton } from "../forms/form";
import { valueOrErrorPage } from "../http/refusal.server";
import { forUsers } from "../http/route.server";
import { pageTitle } from "../layout/root-data";
import { useMarkSeen } from "../notifications/use-mark-seen";
import { DateTime } from "../ui/date-time";
import { EmptyState } from "../ui/empty-state";
import { Linked } from "../ui/linked";
import { Pager } from "../ui/list-controls";
import { PageHeader } from "../ui/page-header";
import { Badge } from "../ui/status-badge";
import { useHydrated } from "../ui/use-hydrated";

export { clientAction } from "../forms/client-action";
export { ErrorView as ErrorBoundary } from "../ui/error-view";
export const meta = pageTitle("Notifications");

const PAGE_SIZE = 20;

/** It names no live topics, since the layout's badge already reloads on all that bring a notification. */
export const loader = forUsers.loader(async ({ shop, user, url }) => {
  const asOf = shop.now();
  const cursor = url.searchParams.get("cursor") || undefined;
  const page = valueOrErrorPage(await listNotifications(shop, user, { size: PAGE_SIZE, cursor }));
  return { asOf, page: { ...page, rows: page.rows.map((row) => ({ ...row, text: splitLinks(row.text) })) } };
});

const schema = z.object({ asOf: z.coerce.number().int() });

export const action = forUsers.action(schema, async ({ shop, user, input, finish }) => {
  await markRead(shop, user, input);
  return finish("/home/notifications", "All are marked as read.");
});

export default function Notifications(): ReactElement {
  const { page, asOf } = useLoaderData<typeof loader>();
  const unreadIds = page.rows.filter(({ isRead }) => !isRead).map(({ id }) => id);
  useMarkSeen(unreadIds, asOf);
  // What was new on this visit keeps its mark after it has been read.
  const [newIds, setNewIds] = useState(unreadIds);
  if (unreadIds.some((id) => !newIds.includes(id))) setNewIds([...newIds, ...unreadIds]);
  // With scripts, those on this page need no button.
  const markedBySight = useHydrated() ? unreadIds.length : 0;
  const hasMore = (useRouteLoaderData<{ unread: number }>("routes/home")?.unread ?? 0) > markedBySight;

  return (
    <div className="mx-auto max-w-2xl">
      <PageHeader title="Notifications" description={`Each is kept for ${keepNotificationsDays} days.`} />
      {page.rows.length === 0 ? (
        <EmptyState icon={Bell} title="No notifications">
          Replies from the shop, and news of your top-ups, refunds and payouts, will show here.
        </EmptyState>
      ) : (
        <ul className="divide-y divide-line overflow-hidden rounded-2xl border border-line bg-surface shadow-card">
          {page.rows.map((row) => (
            <Row key={row.id} {...row} isNew={newIds.includes(row.id)} />
          ))}
        </ul>
      )}
      {(page.next || page.previous) && <Pager page={page} />}
      {hasMore && (
        <Form values={{ asOf }} className="mt-4 flex flex-col" replace>
          <SubmitButton variant="secondary" size="small">
            Mark all as read
          </SubmitButton>
        </Form>
      )}
    </div>
  );
}

type RowProps = Omit<Notification, "text"> & { text: LinkedText; isNew: boolean };

/** The whole row leads to its subject, apart from the links in its text. */
function Row({ title, text, path, createdAt, isNew }: RowProps): ReactElement {
  return (
    <li className="relative flex items-center gap-2 px-3.5 py-2">
      <div className="min-w-0 flex-1">
        <h2 className="flex items-center gap-2 text-[0.9375rem] font-semibold">
          {path ? (
            <Link to={path} className="after:absolute after:inset-0">
              {title}
            </Link>
          ) : (
            <>
              <Megaphone size={16} className="text-accent" />
              {title}
            </>
          )}
          {isNew && <Badge tone="info">New</Badge>}
        </h2>
        <p className="text-sm whitespace-pre-line wrap-anywhere">
          <Linked text={text} />
        </p>
        <DateTime at={createdAt} className="block text-xs text-muted" />
      </div>
      {path && <ChevronRight size={18} className="text-muted" />}
    </li>
  );
}
