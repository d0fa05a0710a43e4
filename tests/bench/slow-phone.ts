import { chromium } from "@playwright/test";
import { Api } from "#tests/http";
import { sessionCookieName } from "#values/live";
import playwrightConfig from "../../playwright.config";
import { GUEST_BYTES, GUEST_TAPS, measurePurchase } from "../browser/support/guest-journey";
import { COLD_BYTES, REPEAT_BYTES, weigh } from "../browser/support/weigh";
import { type Bench, inTurns } from "./bench";
import { traders } from "./client";
import { startInstrumented } from "./instrumented";

const SCREENS = { "Sign-in": "/", Buying: "/home" };
const GUEST_SCREENS = { "Guest's page": "/buy", Store: "/s/bench-data" };
const SLOW_NETWORK = { offline: false, latency: 400, downloadThroughput: 50_000, uploadThroughput: 50_000 };

/** 360×640, an empty cache, 400 kbit/s, 400 ms of latency, and the CPU slowed four times. */
export const slowPhone: Bench = async () => {
  const shop = await startInstrumented({ metered: false });
  const browser = await chromium.launch(playwrightConfig.use.launchOptions);
  try {
    const { admin, buyers } = await traders(shop, 1);
    const [{ token, send }] = buyers;
    await send("PUT", "/store", { slug: "bench-data", name: "Bench Data", prices: [] });
    async function onNewPhone<T>(path: string, work: (page) => Promise<T>): Promise<T> {
      const context = await browser.newContext({ baseURL: shop.url, viewport: { width: 360, height: 640 } });
      if (path === "/home")
        await context.addCookies([{ name: sessionCookieName, value: token, url: shop.url }]);
      return work(await context.newPage()).finally(() => context.close());
    }
    const painting = (path: string) => () => onNewPhone(path, (page) => paintedMs(page, path));
    const [lineMs, ...screensMs] = await inTurns(
      9,
      painting("/__line"),
      ...Object.values({ ...SCREENS, ...GUEST_SCREENS }).map(painting),
    );

    const rows = [];
    for (const [place, [screen, path]] of Object.entries(SCREENS).entries()) {
      const [cold, repeat] = await onNewPhone(path, async (page) => [
        await weigh(page, path),
        await weigh(page, path),
      ]);
      rows.push(paintRow(`${screen} screen`, screensMs[place], lineMs, 2), {
        measure: `${screen} screen's weight: cold; on a repeat visit`,
        value: `${(cold / 1000).toFixed(0)} kB; ${(repeat / 1000).toFixed(1)} kB`,
        goal: "150 kB; 15 kB",
        holds: cold <= COLD_BYTES && repeat <= REPEAT_BYTES,
      });
    }
    const guestsMs = screensMs.slice(Object.keys(SCREENS).length);
    for (const [place, [screen, path]] of Object.entries(GUEST_SCREENS).entries()) {
      const { bytes, taps } = await onNewPhone(path, (page) =>
        measurePurchase(page, { shop, adminApi: new Api(shop.url, admin.token), path }),
      );
      rows.push(paintRow(screen, guestsMs[place], lineMs, 1.3), {
        measure: `${screen}: sent and received from the link to "Delivered"; taps to the prompt`,
        value: `${(bytes / 1000).toFixed(1)} kB; ${taps}`,
        goal: "50 kB; 5",
        holds: bytes <= GUEST_BYTES && taps <= GUEST_TAPS,
      });
    }
    return rows;
  } finally {
    await browser.close();
    await shop.stop();
  }
};

function paintRow(screen: string, ms: number, lineMs: number, maxRatio: number) {
  return {
    measure: `${screen} painted on the slow phone, against a one-line page`,
    value: `${(ms / lineMs).toFixed(2)}× (${ms.toFixed(0)} against ${lineMs.toFixed(0)} ms)`,
    goal: `at most ${maxRatio}×`,
    holds: ms / lineMs <= maxRatio,
  };
}

/** Until the largest thing on the screen is painted. Links and forms work from then on, with no script. */
async function paintedMs(page, path: string): Promise<number> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", SLOW_NETWORK);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.goto(path);
  return page.evaluate(
    () =>
      new Promise((resolve) => {
        const observer = new PerformanceObserver((list) => resolve(list.getEntries().at(-1).startTime));
        observer.observe({ type: "largest-contentful-paint", buffered: true });
      }),
  );
}
