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
