import { Agent, request } from "node:http";
import { insertUser } from "#tests/insert-user";

// Far lighter than `fetch`, which matters when the client shares two cores with the shop.
const agent = new Agent({ keepAlive: true, timeout: 2000 });

/** One API call, which must succeed. */
export function call(url: string, token: string, method: string, body: unknown): Promise<string> {
  return new Promise((resolve, reject) => {
    const sent = request(
      url,
      { agent, method, headers: { Authorization: `Bearer ${token}` } },
      (response) => {
        const chunks = [];
        response.on("data", (chunk) => chunks.push(chunk));
        response.on("end", () => {
          const text = Buffer.concat(chunks).toString();
          if (response.statusCode === 200) resolve(text);
          else reject(new Error(`${url} answered ${response.statusCode}: ${text}`));
        });
      },
    );
    // The runtime closes an idle connection, and a call that picks it up just then is reset unread.
    sent.on("error", (error) =>
      sent.reusedSocket ? resolve(call(url, token, method, body)) : reject(error),
    );
    sent.end(JSON.stringify(body));
  });
}

export const oneGb = { network: "MTN", offer: "1GB", receiver: "0240000099" };

/** Signed-in agents with full wallets, and their admin. */
export async function traders(shop, count: number) {
  const admin = await insertUser(shop, "Admin");
  const as =
    ({ token }) =>
    (method, path, body) =>
      call(`${shop.url}/api${path}`, token, method, body);
  const buyers = [];
  while (buyers.length < count) {
    const buyer = await insertUser(shop, "Agent");
    await as(admin)("PUT", "/user/balance", { chosenId: buyer.id, amount: 100_000 });
    buyers.push({ ...buyer, send: as(buyer), buy: () => as(buyer)("POST", "/order/create", oneGb) });
  }
  return { admin: { ...admin, send: as(admin) }, buyers };
}

/** Does `total` pieces of work, `clients` at a time, and gives how many were done a second. */
export async function perSecond(
  total: number,
  clients: number,
  work: (n: number) => Promise<unknown>,
): Promise<number> {
  let next = 0;
  const startedAt = performance.now();
  await Promise.all(
    Array.from({ length: clients }, async () => {
      while (next < total) await work(next++);
    }),
  );
  return (total / (performance.now() - startedAt)) * 1000;
}
