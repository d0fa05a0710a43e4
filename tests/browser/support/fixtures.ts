import { format } from "node:util";
import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from "@playwright/test";
import { Api } from "#tests/http";
import { type Account, insertUser } from "#tests/insert-user";
import { withTemporaryShop } from "#tests/temporary-shop";
import type { Level } from "#values/levels";
import { sessionCookieName } from "#values/live";
import type { LocalShop } from "../../../cli/local/start-shop";
import { watchPolicy } from "./watch-policy";

export { expectAccessible } from "./accessible";
export { expect };

export interface Person extends Account {
  api: Api;
  /** A page in a browser context of their own, signed in, and at `path` if one is given. */
  open(path?: string, options?: BrowserContextOptions): Promise<Page>;
}

interface TestFixtures {
  /** A new user, with `cedis` in their wallet. */
  person(level?: Level, options?: { cedis?: number }): Promise<Person>;
  /** Credits a wallet as an admin would, so that the books stay true. */
  fund(account: Pick<Account, "id">, cedis: number): Promise<void>;
  expectBalancedBooks(): Promise<void>;
  /** What the content security policy has blocked so far. Any that is left at the end fails the test. */
  policyViolations: string[];
  /** What the shop has logged. Many tests provoke errors on purpose, so only a failing test prints it. */
  shopLog: string[];
}

interface WorkerFixtures {
  /** A file that uses `history` gets a shop of its own, which sends orders to the sandbox's suppliers. */
  demo: "accounts" | "history";
  /** Has the demo catalog and accounts. One worker's tests share it, so each makes its own people. */
  shop: LocalShop;
  adminApi: Api;
}

/** workerd drops a connection after five idle seconds, and a call that reuses it just then is reset. */
const extraHTTPHeaders = { Connection: "close" };

export const test = base.extend<TestFixtures, WorkerFixtures>({
  demo: ["accounts", { scope: "worker", option: true }],

  shop: [({ demo }, use) => withTemporaryShop({ demo }, use), { scope: "worker" }],

  adminApi: [
    async ({ shop }, use) => use(new Api(shop.url, (await insertUser(shop, "Admin")).token)),
    { scope: "worker" },
  ],

  shopLog: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use, info) => {
      const lines: string[] = [];
      const { error } = console;
      // Miniflare passes the runtime's log on through this process's console.
      console.error = (...parts) => lines.push(format(...parts));
      await use(lines);
      console.error = error;
      if (info.status !== info.expectedStatus && lines.length > 0) console.error(lines.join("\n"));
    },
    { auto: true },
  ],

  policyViolations: [
    async ({ browser }, use) => {
      const { violations, stop } = watchPolicy(browser);
      await use(violations);
      stop();
      expect(violations, "content security policy violations").toEqual([]);
    },
    { auto: true },
  ],

  baseURL: ({ shop }, use) => use(shop.url),

  request: async ({ playwright }, use) => {
    const request = await playwright.request.newContext({ extraHTTPHeaders });
    await use(request);
    await request.dispose();
  },

  fund: ({ adminApi }, use) =>
    use(async ({ id }, cedis) => {
      await adminApi.put("/user/balance", { chosenId: id, amount: cedis, reason: "Test funds" });
    }),

  expectBalancedBooks: ({ adminApi }, use) =>
    use(async () => {
      expect(await adminApi.get("/admin/books")).toMatchObject({ balanced: true, problems: [] });
    }),

  person: async ({ shop, browser, fund }, use) => {
    const contexts: BrowserContext[] = [];
    await use(async (level = "Customer", { cedis } = {}) => {
      const account = await insertUser(shop, level);
      if (cedis) await fund(account, cedis);
      return {
        ...account,
        api: new Api(shop.url, account.token),
        async open(path, options) {
          const context = await browser.newContext(options);
          contexts.push(context);
          await context.addCookies([
            { name: sessionCookieName, value: account.token, url: shop.url, httpOnly: true },
          ]);
          const page = await context.newPage();
          if (path) await page.goto(path);
          return page;
        },
      };
    });
    await Promise.all(contexts.map((context) => context.close()));
  },
});
