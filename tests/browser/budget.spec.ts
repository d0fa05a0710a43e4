import { expect, test } from "./support/fixtures";
import { COLD_BYTES, REPEAT_BYTES, weigh } from "./support/weigh";

for (const [screen, path] of [
  ["sign-in", "/"],
  ["buy", "/home"],
  ["buy dialog", "/home/buy/mtn"],
]) {
  test(`the ${screen} screen weighs under 150 kB, and under 15 kB on a repeat visit`, async ({
    page,
    person,
  }) => {
    const visitor = path === "/" ? page : await (await person()).open();
    const cold = await weigh(visitor, path);
    // Nothing but the page itself stands between a first visit and its first paint.
    await expect(visitor.locator("link[rel=stylesheet], script[src]:not([type=module])")).toHaveCount(0);
    const repeat = await weigh(visitor, path);

    console.log(`${screen}: ${cold} bytes cold, ${repeat} bytes on a repeat visit`);
    // React alone is heavier than this, so a smaller count has missed requests.
    expect(cold).toBeGreaterThan(40_000);
    expect(cold).toBeLessThan(COLD_BYTES);
    expect(repeat).toBeLessThan(REPEAT_BYTES);
  });
}

test("a page keeps its look from storage, after the phone has emptied that, and with scripts off", async ({
  page,
  browser,
}) => {
  const expectStyled = (visitor) => expect(visitor.locator("body")).toHaveCSS("margin-top", "0px");
  const hasCssInside = async (response) => (await response.text()).includes("--color-page:");
  await weigh(page, "/");
  expect(await hasCssInside(await page.reload())).toBe(false);
  await expectStyled(page);

  const withoutScripts = await browser.newContext({ javaScriptEnabled: false });
  await withoutScripts.addCookies(await page.context().cookies());
  const plainPage = await withoutScripts.newPage();
  expect(await hasCssInside(await plainPage.goto(page.url()))).toBe(false);
  await expectStyled(plainPage);
  await withoutScripts.close();

  await page.waitForLoadState("networkidle");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expectStyled(page);
  await page.waitForFunction(() => !/styles=\w/.test(document.cookie));
  expect(await hasCssInside(await page.reload())).toBe(true);
});
