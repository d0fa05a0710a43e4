import { type Context, Hono } from "hono";
import { z } from "zod";
import { errorBody, listPage, networkOfCode, oneTimeCode, readBody, refusal } from "./common";
import { type PromptControls, realNetworkOf } from "./prompts";
import {
  type Recipient,
  recipientData,
  TRANSFER_FEE,
  type Transfer,
  type TransferControls,
  transferData,
} from "./transfers";

const STOCK_NAME = "AMA SERWAA MENSAH";

const newRecipient = z.object({
  type: z.literal("mobile_money"),
  name: z.string().regex(/^[ -~]+$/),
  account_number: z.string().regex(/^0\d{9}$/),
  bank_code: z.string().refine(networkOfCode),
  currency: z.literal("GHS"),
});

const newTransfer = z.object({
  source: z.literal("balance"),
  amount: z.int().positive(),
  currency: z.string().default("NGN"),
  recipient: z.string(),
  reference: z.string().regex(/^[a-z\d_-]{16,50}$/),
  reason: z
    .string()
    .regex(/^[ -~]*$/)
    .default(""),
});

const named = z.object({ transfer_code: z.string() });

export function transferApi(controls: TransferControls & PromptControls, now: () => number): Hono {
  const { transfers, business, accountNames } = controls;
  const recipients: Recipient[] = [];
  let codesSent = 0;

  const awaitingCode = (code: string): Transfer | undefined =>
    [...transfers.values()].find(({ transferCode, status }) => transferCode === code && status === "otp");
  const canAfford = (amount: number): boolean => amount + TRANSFER_FEE <= business.balance;
  const noFunds = (c: Context): Response =>
    refusal(c, "insufficient_balance", "Your balance is not enough to fulfil this request");
  const notAwaiting = (c: Context): Response =>
    refusal(c, "invalid_params", "Transfer is not currently awaiting OTP");

  function queue(transfer: Transfer): void {
    business.balance -= transfer.amount + TRANSFER_FEE;
    Object.assign(transfer, { status: business.paysAtOnce ? "success" : "pending", code: null });
  }

  // Here the recipient is a number, and everywhere else an object.
  function queued(c: Context, transfer: Transfer): Response {
    const data = { ...transferData(transfer), recipient: transfer.recipient.id };
    return c.json({ status: true, message: "Transfer has been queued", data });
  }

  return new Hono()
    .get("/bank/resolve", (c) => {
      const { account_number = "", bank_code = "" } = c.req.query();
      const network = networkOfCode(bank_code);
      if (!network) return refusal(c, "invalid_bank_code", `Unknown bank code: ${bank_code}`);
      const name = accountNames.get(account_number);
      if (name === null || realNetworkOf(controls, account_number) !== network) {
        return c.json(errorBody("invalid_bank_code", "Could not resolve account name"), 422);
      }
      const data = { account_number, account_name: name ?? STOCK_NAME };
      return c.json({ status: true, message: "Account number resolved", data });
    })
    .post("/transferrecipient", async (c) => {
      const body = await readBody(c, newRecipient);
      if (body instanceof Response) return body;
      const { name, account_number: phone, bank_code: bankCode } = body;
      let recipient = recipients.find((one) => one.phone === phone && one.bankCode === bankCode);
      if (!recipient) {
        const id = 6_000_001 + recipients.length;
        recipient = { id, code: `RCP_${id.toString(36)}`, name, phone, bankCode };
        recipients.push(recipient);
      }
      return c.json({ status: true, message: "Recipient created", data: recipientData(recipient) }, 201);
    })
    .post("/transfer", async (c) => {
      const body = await readBody(c, newTransfer);
      if (body instanceof Response) return body;
      const { reference, amount, reason } = body;
      if (business.isStarter) {
        return refusal(
          c,
          "transfer_unavailable",
          "You cannot initiate third party payouts as a starter business",
        );
      }
      if (transfers.has(reference)) {
        return refusal(c, "duplicate_transfer_reference", "Reference already exists on a transfer");
      }
      const recipient = recipients.find(({ code }) => code === body.recipient);
      if (!recipient) return refusal(c, "invalid_transfer_recipient", "Recipient specified is invalid");
      // The business has no balance in any other currency.
      if (body.currency !== "GHS" || !canAfford(amount)) return noFunds(c);
      const id = 70_000_001 + transfers.size;
      const asked = { id, reference, transferCode: `TRF_${id.toString(36)}`, recipient, amount, reason };
      const transfer: Transfer = {
        ...asked,
        status: "otp",
        code: oneTimeCode(++codesSent),
        createdAt: now(),
      };
      transfers.set(reference, transfer);
      if (!business.asksForCode) queue(transfer);
      return queued(c, transfer);
    })
    .post("/transfer/finalize_transfer", async (c) => {
      const body = await readBody(c, named.extend({ otp: z.string() }));
      if (body instanceof Response) return body;
      const transfer = awaitingCode(body.transfer_code);
      if (!transfer) return notAwaiting(c);
      if (body.otp !== transfer.code) return refusal(c, "invalid_params", "OTP could not be verified");
      if (!canAfford(transfer.amount)) return noFunds(c);
      queue(transfer);
      return queued(c, transfer);
    })
    .post("/transfer/resend_otp", async (c) => {
      const body = await readBody(c, named.extend({ reason: z.enum(["resend_otp", "transfer"]) }));
      if (body instanceof Response) return body;
      const transfer = awaitingCode(body.transfer_code);
      if (!transfer) return notAwaiting(c);
      transfer.code = oneTimeCode(++codesSent);
      return c.json({ status: true, message: "OTP has been resent" });
    })
    .get("/transfer/verify/:reference", (c) => {
      const transfer = transfers.get(c.req.param("reference"));
      if (!transfer) return c.json(errorBody("not_found", "Transfer not found"), 404);
      return c.json({ status: true, message: "Transfer retrieved", data: transferData(transfer) });
    })
    .get("/transfer", (c) => c.json(listPage([...transfers.values()], c.req.query(), transferData)));
}
