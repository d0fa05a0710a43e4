import { readdirSync, readFileSync } from "node:fs";
import { sessionCookieName } from "#values/live";
import { expect, test } from "./support/fixtures";

test("a page runs no inline script but its own, and the reference keeps its styles", async ({
  page,
  policyViolations,
}) => {
  await page.goto("/api/docs");
  await page.goto("/no-such-page");
  await page.goto("/");
  expect(policyViolations).toEqual([]);

  await page.evaluate(() => {
    const script = document.createElement("script");
    document.head.append(Object.assign(script, { text: "document.title = 'Changed'" }));
  });
  await expect.poll(() => policyViolations).toEqual([expect.stringContaining("script-src")]);
  await expect(page).toHaveTitle(/Sign in/);
  policyViolations.length = 0;
});

test("each page has a nonce of its own", async ({ request }) => {
  const nonceOf = async () =>
    /'nonce-(\w{32})'/.exec((await request.get("/")).headers()["content-security-policy"])[1];
  expect(await nonceOf()).not.toBe(await nonceOf());
});

test("every form refuses a post from another site", async ({ person, request }) => {
  const { token } = await person("Admin");
  const paths = readdirSync("web/routes")
    .filter((file) =>
      /export (async function|const) action\b/.test(readFileSync(`web/routes/${file}`, "utf8")),
    )
    .map((file) => {
      const parts = file.split(".").slice(0, -1);
      const shown = parts.filter((part) => !part.startsWith("_")).map((part) => part.replace(/_$/, ""));
      return `/${shown.join("/").replace(/\$\w+/g, "mtn")}${parts.at(-1) === "_index" ? "?index" : ""}`;
    });
  expect(paths).toEqual(expect.arrayContaining(["/?index", "/home/buy/mtn", "/admin/users/mtn"]));

  const headers = { Cookie: `${sessionCookieName}=${token}`, "Sec-Fetch-Site": "same-site" };
  for (const path of paths) {
    const response = await request.post(path, { headers, form: {}, maxRedirects: 0 });
    expect(response.status(), path).toBe(403);
  }
});

test("a reset link names the shop's own address, whatever host was asked for", async ({
  person,
  request,
  shop,
}) => {
  const [admin, user] = [await person("Admin"), await person()];
  const response = await request.post(`/admin/users/${user.id}`, {
    headers: { Cookie: `${sessionCookieName}=${admin.token}`, Host: "localhost" },
    form: { intent: "resetLink" },
  });
  expect(await response.text()).toContain(`${shop.url}/reset-password/`);
});
