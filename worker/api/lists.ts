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
      `In a list of everyone's records, a whole reference, phone number or username is found at any age. Other text is looked for in the newest ${searchWindowRows} rows that pass the other filters.`,
    ),
});

/** For a list that can be limited to some days. */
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
  if (page.value.next) {
    const url = new URL(c.req.url);
    url.searchParams.set("cursor", page.value.next);
    c.header("Link", `<${url.href}>; rel="next"`);
  }
  return ok(page.value.rows.map((row) => toJson(row)));
}
