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
