import { Api } from "#tests/http";
import { insertSession, insertUser } from "#tests/insert-user";
import { newPayer } from "#tests/payer-phone";
import { dayMs, dayOf } from "#values/dates";
import { sessionCookieName } from "#values/live";
import type { LocalShop } from "../../../cli/local/start-shop";
import { permissions } from "../../http/permissions/table";
import { firstOfLot, reference, userId, yearMs } from "./fill";

export const maxRowsRead = 2000;

/** The wrapper runs the minute's scheduled work at this address. */
export const sweepPath = "/__sweep";

/** Downloads, the recount of all the books, and addresses that need a secret or show nothing. */
const notPages =
  /\/export|\/result$|^\/(sign-out|second-step|product-images|reset-password|reset-code|welcome|api\/(live|admin\/books$))/;

const [order, lot, payment] = [reference("A", 11), reference("A", firstOfLot), reference("P", 1)];
const [guestsOrder, guestsPayment] = [reference("A", 12), reference("G", 1)];
const records: [RegExp, string][] = [
  [/(?<=orders\/):reference|(?<=order\/)\{id\}/, order],
  [/(?<=payments?\/)(:reference|\{reference\})/, payment],
  [/(?<=batches\/):reference/, reference("B", 1)],
  [/(?<=recharge\/)\{id\}/, reference("T", 1)],
  [/(?<=payouts\/)\{id\}/, reference("W", 1)],
  [/(?<=users\/):id|(?<=user\/)\{id\}/, userId(1)],
  [/(?<=attention\/):supplier/, "datamart"],
  [/(?<=suppliers\/):name/, "datamart"],
  [/:slug|\{slug\}/, "user1"],
  [/:lot/, lot],
  // Without a key in its address, it sends the browser on to one.
  [/buy\/afa$/, "buy/afa?key=probe"],
  [/:network/, "mtn"],
];

/** Every GET of the permissions table on real records, and each way to search, filter and page the lists. */
export function probes(): string[] {
  const routes = Object.keys(permissions)
    .flatMap((name) => (name.startsWith("GET ") ? [name.slice(4)] : []))
    .filter((path) => !notPages.test(path))
    .map((path) => records.reduce((filled, [part, value]) => filled.replace(part, value), path));

  const longAgo = Date.now() - yearMs * 0.7;
  const deep = `cursor=older-${Math.round(longAgo)}-1`;
  const dates = `from=${dayOf(longAgo - 60 * dayMs)}&to=${dayOf(Date.now())}`;
  const paged = [deep, `${dates}&${deep}`, `${dates}&cursor=newer-${Date.now() - 30 * dayMs}-1`];
  const searches = ["q=nothing-has-this", "q=user1", "q=0550000001"];
  const filters = [
    "status=rejected",
    "status=cancelled",
    "status=refunded",
    "q=cancelled",
    "q=delivered",
    "network=Telecel",
    "status=completed&network=AFA+Registration",
  ];
  const variants = {
    "/admin/orders": [
      ...paged,
      ...searches,
      ...filters,
      "size=50",
      `q=${order}`,
      `q=${lot}`,
      `q=${order}-1`,
      `q=${reference("B", 1)}`,
      "q=0240000031",
      "q=mtn+2gb&size=50",
      "q=nothing-has-this&network=Telecel",
      "status=pending&network=MTN",
      "status=rejected&network=AFA+Registration",
      ...["datamart", "supply", "hand"].flatMap((supplier) =>
        [
          "size=50",
          ...paged,
          "status=rejected",
          "status=cancelled",
          "status=pending",
          "status=completed&network=AirtelTigo",
          "q=nothing-has-this",
        ].map((query) => `supplier=${supplier}&${query}`),
      ),
      "q=TC70",
      `q=0a1b2c3d-${order}-1&supplier=datamart`,
      `lot=${lot}`,
      "q=guest",
      ...["size=50", ...paged, "status=rejected", "q=nothing-has-this"].map(
        (query) => `store=${userId(1)}&${query}`,
      ),
      `order=${order}&move=rejected`,
    ],
    "/admin/finance": [
      ...paged,
      ...searches,
      "status=declined",
      `q=${reference("T", 1)}`,
      "user=user1&amount=5&key=probe",
      `decision=approved&reference=${reference("T", 1)}`,
      `declineAllOf=${userId(1)}`,
      `decline=${reference("T", 1)}&decline=${reference("T", 2)}`,
    ],
    "/admin/payouts": [...paged, ...searches, "status=declined", `payout=${reference("W", 1)}`],
    "/admin/guest-refunds": [
      deep,
      "status=settled",
      `status=settled&${deep}`,
      ...searches,
      `q=${guestsPayment}`,
    ],
    [`/admin/orders/${guestsOrder}`]: [""],
    [`/admin/payments/${guestsPayment}`]: [""],
    "/home/store/sales": [dates, deep],
    "/home/store/earnings": [
      deep,
      "move&key=probe",
      "payout=new",
      "payout=confirm&amount=20&phone=0240000031&key=probe",
    ],
    "/admin/users": [
      ...paged,
      ...searches,
      "q=u",
      "q=055",
      "q=customer",
      "q=active",
      "level=Agent",
      "status=In+debt",
      "status=Frozen",
    ],
    "/admin/stores": [deep, ...searches, `suspend=${userId(1)}`],
    "/admin/search": [
      ...searches,
      ...["u", "0", "guest", "0240000031", "0240000372", "48123456789", "TC70", "user1@", "store"].map(
        (text) => `q=${text}`,
      ),
      ...[order, lot, `${order}-1`, payment, ...["T", "W", "B"].map((kind) => reference(kind, 1))].map(
        (text) => `q=${text}`,
      ),
    ],
    "/admin/look": [""],
    "/admin/payment-settings": [""],
    "/admin/user-search": ["q=u", "q=055"],
    "/admin/payments": [
      deep,
      ...searches,
      `q=${payment}`,
      "status=reversed",
      "status=paid&q=0550000002",
      "q=0240000372",
    ],
    "/admin/audit": [...paged, ...searches, "q=user2"],
    "/admin/problems": ["status=closed"],
    "/admin/batches": [deep],
    "/admin/momo": ["all", "q=48123456789", `all&${deep}`],
    [`/admin/users/${userId(1)}`]: [
      ...paged,
      "direction=debit&amount=5&key=probe",
      "earnings",
      `earnings&${deep}`,
    ],
    [`/home/lots/${lot}`]: ["show=failed"],
    "/home/my-transactions": [
      ...paged,
      "q=Customer+11",
      "size=50",
      "status=rejected",
      "status=refunded",
      "status=pending",
      "network=Telecel",
    ],
    "/buy": ["show=orders", "show=confirm&network=MTN&offer=1GB&receiver=0240000001"],
    "/track/:token": ["seen=old", "show=problem"],
    "/home/statement": paged,
    "/home/topup": [deep, "amount=20"],
    "/admin/supplier-report": [dates],
    "/admin/close-day": [`day=${dayOf(longAgo)}`, `day=${dayOf(Date.now() - dayMs)}`],
    "/admin/overview": ["today", "30-days", "this-month", "last-month"].map((name) => `period=${name}`),
    "/api/order/allorders": ["limit=200", "limit=50&supplier=datamart"],
    "/api/sales": [dates],
    "/api/sales/store-orders": ["limit=200", deep],
    "/api/earnings/history": ["limit=200", deep],
    "/api/earnings/payouts": ["limit=200", deep],
    "/api/order/changes": ["limit=200", "cursor=9000"],
  };
  const varied = Object.entries(variants).flatMap(([path, all]) => all.map((query) => `${path}?${query}`));
  return [...routes, ...varied, sweepPath];
}

/** Opens an address of a filled shop, as its largest agent or as an admin, and fails unless it is shown. */
export async function visitorOf(shop: LocalShop): Promise<(path: string) => Promise<void>> {
  const admin = (await insertUser(shop, "Admin")).token;
  const agent = await insertSession(shop, userId(1));
  const guestToken = await paidGuestToken(shop);
  return async (pattern) => {
    const path = pattern.replace(/:token|\{token\}/, guestToken);
    const isAgents =
      /^\/(home|payments|api\/(order\/changes|user\/statement|payment|store$|sales|earnings))/.test(path);
    const token = isAgents ? agent : admin;
    const headers = path.startsWith("/api")
      ? { Authorization: `Bearer ${token}` }
      : { Cookie: /^\/(register)?$/.test(path) ? "" : `${sessionCookieName}=${token}` };
    const response = await fetch(shop.url + path, {
      headers: { ...headers, Connection: "close" },
      redirect: "manual",
    });
    await response.arrayBuffer();
    const isSentOn = response.status === 302 && /^\/(payments\/|admin\/search)/.test(path);
    if (response.status !== 200 && !isSentOn) throw new Error(`${path} answered ${response.status}.`);
  };
}

/** A token is stored only as its hash, so this order is bought and not written. */
async function paidGuestToken(shop: LocalShop): Promise<string> {
  const payer = newPayer(shop);
  const purchase = { network: "MTN", offer: "1GB", receiver: payer.phone, store: "user1" };
  const guest = new Api(shop.url);
  const { token } = await guest.post<{ token: string }>("/guest/checkout", purchase);
  await payer.answer("approve");
  await guest.post(`/guest/order/${token}/problem`, { message: "No data yet" });
  return token;
}

/** What limits the few addresses that may read more. None of them reads the shop's history. */
export function otherBoundOf(path: string): string | undefined {
  if (path === "/admin/profit") return "Reads a total for each agent on each day of its period";
  if (path.startsWith("/admin/close-day")) return "Reads one day's orders, transfers and texts";
  if (path.startsWith("/admin/overview"))
    return "Reads up to two days' orders, and agents' totals for 60 days";
  if (path.endsWith("show=failed")) return "Reads a 1,000-row lot twice, to count it and to filter it";
  return undefined;
}
