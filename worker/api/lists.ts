import { z } from "@hono/zod-openapi";
import { maxPageSize, type Page, type PageRequest, searchWindowRows } from "#values/page";
import { ok, type Result } from "#values/result";
import type { ApiContext } from "./context";

export const listQuery = z.object({
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .default(50)
    .describe(`Rows in a page. More than ${maxPageSize} gives ${maxPageSize}.`),
  cursor: z.string().optional().describe('Taken from the `Link: <…>; rel="next"` header of the page before.'),
  search: z
    .string()
    .optional()
    .describe(
      `In a list of everyone's records, a whole reference, phone number or username is found at any age. Other text is looked for in the next ${searchWindowRows} rows that pass the other filters. If older rows are left unread, the \`Search-Further\` header has the address that goes on.`,
    ),
});

export const datedListQuery = listQuery.extend({
  from: z.string().optional().describe("The first day, such as `2026-03-05`."),
  to: z.string().optional().describe("The last day. One before `from` is refused."),
});

export function pageRequest<Query extends { limit: number }>(query: Query): Query & PageRequest {
  return { ...query, size: Math.min(query.limit, maxPageSize) };
}

/** A page as a JSON array, with the way to the next one in a `Link` header. */
export function listAnswer<Row, Json>(
  c: ApiContext,
  page: Result<Page<Row>>,
  toJson: (row: Row) => Json,
): Result<Json[]> {
  if (!page.ok) return page;
  const { next, cutOff } = page.value;
  if (next) c.header("Link", `<${addressAt(c, next)}>; rel="next"`);
  // Not a `Link`, or a program that follows them all would read the shop's whole history for a mistyped word.
  if (cutOff) c.header("Search-Further", addressAt(c, cutOff.cursor));
  return ok(page.value.rows.map((row) => toJson(row)));
}

function addressAt(c: ApiContext, cursor: string): string {
  const url = new URL(c.req.url);
  url.searchParams.set("cursor", cursor);
  return url.href;
}
