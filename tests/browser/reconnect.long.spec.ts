import { expect, test } from "./support/fixtures";
import { gotoLive } from "./support/open-live";

/** Runs in the page. Its sockets are real while `network.state` is "up"; otherwise they fail or hang. */
function controlSockets() {
  const network = { state: "up", attempts: [], socket: null };
  window.network = network;
  window.WebSocket = new Proxy(WebSocket, {
    construct(Real, args) {
      network.attempts.push(Date.now());
      if (network.state === "up") {
        network.socket = new Real(...args);
        return network.socket;
      }
      const socket = Object.assign(new EventTarget(), { readyState: 0, close() {} });
      if (network.state === "down") setTimeout(() => socket.dispatchEvent(new Event("error")));
      return socket;
    },
  });
}

test("a lost socket is retried every 1 to 5 s, given up on after 20 s, and followed by a refetch", async ({
  person,
  fund,
}) => {
  const buyer = await person();
  const page = await buyer.open();
  await page.clock.install();
  await page.addInitScript(controlSockets);
  await gotoLive(page, "/home");
  // The jump also makes the connection count as a lasting one, so that the delays start afresh.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);

  /** The waits between the attempts that are made in that long. */
  async function waitsWhile(state: string, ms: number): Promise<number[]> {
    await page.evaluate((state) => Object.assign(network, { state }), state);
    await page.clock.runFor(ms);
    const times = await page.evaluate(() => network.attempts.splice(0));
    return times.slice(1).map((time, place) => time - times[place]);
  }

  await page.evaluate(() => {
    network.attempts = [Date.now()];
    network.socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
    network.socket.close();
  });
  const refused = await waitsWhile("down", 15_000);
  expect(refused.length).toBeGreaterThanOrEqual(3);
  expect(refused[0]).toBeLessThanOrEqual(1500);
  expect(Math.min(...refused)).toBeGreaterThanOrEqual(1000);
  expect(Math.max(...refused)).toBeLessThanOrEqual(5001);

  const [stalled] = await waitsWhile("stalled", 31_000);
  expect(stalled).toBeGreaterThanOrEqual(22_500);
  expect(stalled).toBeLessThanOrEqual(25_000);

  await page.waitForLoadState("networkidle");
  await fund(buyer, 12);
  await waitsWhile("up", 0);
  await page.clock.resume();
  await page.clock.fastForward(20_000);
  await expect(page.getByRole("region", { name: "Wallet balance" })).toContainText("12.00");
});
