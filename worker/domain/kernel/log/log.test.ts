import { eq, sql } from "drizzle-orm";
import { afterEach, expect, test, vi } from "vitest";
import { users } from "#domain/people/accounts";
import { openShop } from "#tests/open-shop";
import { inLogScope } from "./log";
import { redact } from "./redact";

afterEach(() => vi.restoreAllMocks());

test("a failed query is logged as one JSON line with its cause and none of its values", async () => {
  const { shop } = await openShop();
  const logged = vi.spyOn(console, "error").mockImplementation(() => undefined);
  const query = shop.db
    .select({ missing: sql`no_such_column` })
    .from(users)
    .where(eq(users.username, "ama\n    at owusu:1:1"));

  const thrown = await inLogScope({ requestId: "r1", route: "GET /home" }, async () => query).catch(
    (error: Error) => error,
  );

  const [[line]] = logged.mock.calls;
  expect(JSON.parse(line)).toMatchObject({ level: "error", requestId: "r1", route: "GET /home" });
  expect(line).toContain("no such column: no_such_column");
  expect(line).not.toMatch(/\bama\b|owusu/);
  expect(thrown).toMatchObject({ message: "Failed query" });
});

test.each([
  ["Type 'object' not supported for value 'Ama Owusu'", "Type [quoted]"],
  ['HTTP 400: {"message":"Ama is cut sho', "HTTP 400: {[quoted]"],
  ["No mailbox ama@example.com here", "No mailbox [email] here"],
  ["Call +233 24 555 0001 about GHA-123456789-0", "Call +[number] about GHA-[number]"],
  ["Fetch https://shop.test/reset-password/abc failed", "Fetch [address] failed"],
  ["Key sk_test_0123456789abcdefABCDEF refused", "Key [token] refused"],
  ["UNIQUE constraint failed: users.phone", "UNIQUE constraint failed: users.phone"],
])("%s is logged as %s", (text, expected) => {
  expect(redact(text)).toBe(expected);
});
