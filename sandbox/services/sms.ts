import { Hono } from "hono";
import { z } from "zod";
import type { MessageStandIn } from "../inbox";
import { sandboxValues } from "../settings";
import type { Surroundings } from "../stand-in";

const MNOTIFY = {
  sent: { status: "success", code: "1000", message: "Message submitted successful" },
  badKey: { status: "error", code: "1004", message: "Invalid API key" },
  badSender: { status: "error", code: "1006", message: "Invalid Sender ID" },
  badNumber: { status: "error", code: "1005", message: "Invalid phone number" },
  empty: { status: "error", code: "1008", message: "Empty message" },
  noCredit: { status: "error", code: "1003", message: "Insufficient balance" },
};
const ARKESEL_STATUS = { badKey: 401, noCredit: 402, badSender: 422, empty: 422 } as const;

const arkeselBody = z.object({ sender: z.string(), message: z.string(), recipients: z.tuple([z.string()]) });

/** Speaks both mNotify's v1 and Arkesel's v2. Its `refuse` fault is an account with no credit. */
export function smsStandIn({ faults, inbox, now }: Surroundings): MessageStandIn {
  function take(key = "", from = "", to = "", text = ""): keyof typeof MNOTIFY {
    if (key !== sandboxValues("sms").key) return "badKey";
    if (from.length > 11 || /^\d*$/.test(from)) return "badSender";
    if (!/^(233|0)\d{9}$/.test(to)) return "badNumber";
    if (text === "") return "empty";
    if (faults.strikes("refuse")) return "noCredit";
    inbox.add({ channel: "SMS", from, to: `0${to.slice(-9)}`, text, at: now() });
    return "sent";
  }

  const api = new Hono()
    .get("/smsapi", (c) => {
      const { key, sender_id, to, msg } = c.req.query();
      // Errors too come with HTTP 200.
      return c.json(MNOTIFY[take(key, sender_id, to, msg)]);
    })
    .post("/api/v2/sms/send", async (c) => {
      const body = arkeselBody.safeParse(await c.req.json().catch(() => null)).data;
      if (!body) return c.json({ status: "error", message: "The given data was invalid." }, 422);
      const [recipient] = body.recipients;
      const fate = take(c.req.header("api-key"), body.sender, recipient, body.message);
      if (fate === "sent")
        return c.json({ status: "success", data: [{ recipient, id: crypto.randomUUID() }] });
      if (fate === "badNumber")
        return c.json({ status: "success", data: [{ "invalid numbers": [recipient] }] });
      return c.json({ status: "error", message: MNOTIFY[fate].message }, ARKESEL_STATUS[fate]);
    });

  return inbox.standIn("SMS", api);
}
