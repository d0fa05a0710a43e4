import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { createSandbox } from "../../../sandbox/sandbox";

export const PURCHASE_MS = 2500;
const LOOK_UP_MS = 500;

export interface SupplierCall {
  supplier: string;
  /** Set on a purchase. */
  receiver?: string;
  from: number;
  /** When it was answered, or the shop stopped waiting. */
  to?: number;
  status?: number;
}

/** The suppliers' stand-ins, as slow as real ones, with a log of every call that the shop makes. */
export async function startSlowSuppliers(shopUrl: string) {
  const server = createServer(async (incoming, outgoing) => {
    const [body, path] = [await text(incoming), incoming.url];
    const isPurchase = /purchase$|new-transaction$/.test(path);
    const receiver = isPurchase ? /"(0\d{9})"/.exec(body)[1] : undefined;
    const call: SupplierCall = { supplier: path.split("/")[1], receiver, from: performance.now() };
    suppliers.calls.push(call);
    suppliers.peakInFlight = Math.max(suppliers.peakInFlight, inFlight(call.supplier));
    outgoing.on("close", () => Object.assign(call, { to: performance.now() }));
    const { method, headers } = incoming;
    const reply = await sandbox.fetch(new Request(url + path, { method, headers, body: body || undefined }));
    call.status = reply.status;
    // A refusal at the door is quick, which is what lets an outage catch many orders.
    if (![429, 503].includes(reply.status))
      await setTimeout(isPurchase ? suppliers.purchaseMs() : suppliers.lookUpMs);
    outgoing.writeHead(reply.status, Object.fromEntries(reply.headers)).end(await reply.text());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const sandbox = createSandbox({ url, shopUrl, now: Date.now, fetchShop: fetch });
  for (const book of [sandbox.datamart, sandbox.hubnet]) book.balancePesewas = 100_000_000;
  const ticker = setInterval(sandbox.tick, 1000);
  const inFlight = (name: string): number =>
    suppliers.calls.filter(({ supplier, to }) => supplier === name && to === undefined).length;

  const suppliers = {
    settings: { DATAMART_API_URL: `${url}/datamart/api`, HUBNET_API_URL: `${url}/hubnet/api` },
    datamart: sandbox.datamart,
    hubnet: sandbox.hubnet,
    purchaseMs: () => PURCHASE_MS,
    lookUpMs: LOOK_UP_MS,
    calls: [] as SupplierCall[],
    peakInFlight: 0,
    inFlight,
    stop() {
      clearInterval(ticker);
      server.close().closeAllConnections();
    },
  };
  return suppliers;
}
