import { once } from "node:events";
import { request } from "node:http";
import { setTimeout } from "node:timers/promises";
import { insertUser } from "#tests/insert-user";
import { type Bench, timeMs } from "./bench";
import { traders } from "./client";
import { noServices, startInstrumented } from "./instrumented";

const SOCKETS = 1000;
const PATIENCE_MS = 60_000;

/** Each socket is another user's, which is the most work: one object for each. */
export const sockets: Bench = async () => {
  const shop = await startInstrumented({ metered: false, settings: noServices });
  const open = [];
  try {
    const { admin } = await traders(shop, 0);
    while (open.length < SOCKETS)
      open.push(await connect(shop.url, (await insertUser(shop, "Customer")).token));
    let heard = 0;
    const all = open.map((socket) =>
      once(socket, "data").then(([frame]) => {
        if (frame.includes("noticeUpdated")) heard++;
      }),
    );
    const ms = await timeMs(async () => {
      await admin.send("PUT", "/extra/notice", { noticeContent: "MTN is slow today." });
      await Promise.race([Promise.all(all), setTimeout(PATIENCE_MS, null, { ref: false })]);
    });
    return [
      {
        measure: "A notice to 1,000 users' open sockets",
        value: `${heard} received it, in ${ms.toFixed(0)} ms`,
        goal: "all receive it",
        holds: heard === SOCKETS,
      },
    ];
  } finally {
    for (const socket of open) socket.destroy();
    await shop.stop();
  }
};

/** It only listens, and a server's frames are not masked, so the bare connection will do. */
async function connect(url: string, token: string) {
  const headers = {
    Authorization: `Bearer ${token}`,
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": Buffer.alloc(16).toString("base64"),
  };
  const [, socket] = await once(request(`${url}/api/live`, { headers }).end(), "upgrade");
  return socket;
}
