import { z } from "@hono/zod-openapi";
import { countUnread, listNotifications, markRead, notificationKinds } from "#domain/messaging/notifications";
import { keepNotificationsDays, maxUnreadCounted } from "#values/notifications";
import { maxPageSize } from "#values/page";
import { ok } from "#values/result";
import { type Endpoint, endpoint } from "../endpoint";
import { optional } from "../input";
import { listAnswer, listQuery, pageRequest } from "../lists";

const notificationJson = z.object({
  _id: z.string(),
  kind: z.string().describe(`One of ${notificationKinds.join(", ")}. A later release may add more.`),
  title: z.string(),
  text: z.string(),
  reference: z.string().nullable().describe("Of the order, top-up, payment or payout that it is about."),
  url: z.string().nullable().describe("The page of its subject."),
  read: z.boolean(),
  createdAt: z.string(),
});

export const notificationEndpoints: Endpoint[] = [
  endpoint("get", "/notifications", {
    summary: `Your notifications and the shop's announcements, of the last ${keepNotificationsDays} days`,
    access: "user",
    query: listQuery.omit({ search: true }),
    answer: z.array(notificationJson),
    handle: async ({ c, shop, user, query }) =>
      listAnswer(c, await listNotifications(shop, user, pageRequest(query)), (row) => ({
        _id: String(row.id),
        kind: row.kind,
        title: row.title,
        text: row.text,
        reference: row.subject || null,
        url: row.path && shop.url + row.path,
        read: row.isRead,
        createdAt: new Date(row.createdAt).toISOString(),
      })),
  }),
  endpoint("post", "/notifications/read", {
    summary: "Mark notifications as read",
    access: "user",
    body: z.object({
      ids: optional(z.array(z.string().regex(/^\d{1,15}$/)).max(maxPageSize)).describe(
        "Without it, all of them.",
      ),
    }),
    answer: z.object({
      unread: z.number().describe(`How many are left, counted up to ${maxUnreadCounted}.`),
    }),
    async handle({ shop, user, body }) {
      await markRead(shop, user, { ids: body.ids?.map(Number) });
      return ok({ unread: await countUnread(shop, user) });
    },
  }),
];
