import type { Context } from "hono";
import type { z } from "zod";
import type { DataNetwork } from "#values/networks";

/** The bank list's codes for mobile money. */
const NETWORKS: Record<string, DataNetwork> = { MTN: "MTN", VOD: "Telecel", ATL: "AirtelTigo" };

/** Signs and sends an event, and gives the shop's status for it. */
export type Send = (event: string, data: object) => Promise<number>;

/** `quietly` loses the webhook. */
export type Quietly = { quietly?: boolean };

export function networkOfCode(code: string): DataNetwork | undefined {
  return NETWORKS[code.toUpperCase()];
}

export function errorBody(code: string, message: string, type = "validation_error"): object {
  return { status: false, message, type, code };
}

export function refusal(c: Context, code: string, message: string): Response {
  return c.json(errorBody(code, message), 400);
}

/** The request's body, or the reply that refuses it. */
export async function readBody<T>(c: Context, schema: z.ZodType<T>): Promise<T | Response> {
  const parsed = schema.safeParse(await c.req.json().catch(() => null));
  return parsed.data ?? refusal(c, "invalid_params", `Invalid ${parsed.error?.issues[0]?.path.join(".")}`);
}

/** One page of the whole account's rows, newest first. */
export function listPage<Row extends { createdAt: number }>(
  rows: readonly Row[],
  query: Record<string, string>,
  toData: (row: Row) => object,
): object {
  const [perPage, page] = [Number(query.perPage ?? query.per_page ?? 50), Number(query.page ?? 1)];
  const from = query.from ? Date.parse(query.from) : 0;
  const all = rows.filter(({ createdAt }) => createdAt >= from).reverse();
  const data = all.slice((page - 1) * perPage, page * perPage).map(toData);
  const pageCount = Math.ceil(all.length / perPage);
  const meta = { total: all.length, perPage: String(perPage), page, pageCount };
  return { status: true, message: "Retrieved", data, meta };
}

/** A six-digit code that differs for each `serial`, and is the same in every run. */
export function oneTimeCode(serial: number): string {
  return String(100_000 + (((serial % 900_000) * 7919) % 900_000));
}
