import { z } from "zod";
import { badSignature } from "#domain/kernel";
import type {
  GatewayTransfer,
  SendAnswer,
  SentTransfer,
  TransferGateway,
  TransferRefusal,
  TransferStatus,
} from "#domain/money/payouts";
import { dataNetworks } from "#values/networks";
import { ok } from "#values/result";
import type { Reply } from "../http";
import { toAscii } from "./ascii";
import {
  amount,
  bankCodes,
  type Client,
  dataOf,
  errorOf,
  inOrderOfId,
  isDuplicate,
  isTurnedAway,
  isWrongCode,
  type PaystackError,
  readList,
  text,
  time,
} from "./client";
import { readTransferEvent } from "./events";

const resolved = z.object({ account_name: z.string().trim().min(1) });
const recipient = z.object({ recipient_code: z.string().min(1) });
const queued = z.object({ status: z.string(), transfer_code: z.string().min(1) });
const acknowledged = z.object({ status: z.literal(true) });

const transfer = queued.extend({
  id: z.coerce.number().catch(0),
  reference: text,
  amount,
  currency: z.string(),
  domain: text,
  recipient: z
    .object({ details: z.object({ account_number: z.string(), bank_code: z.string() }) })
    .nullable()
    .catch(null),
  createdAt: time,
  created_at: time,
});

/** Any other status, such as `received`, is still pending. */
const statuses = new Map<string, TransferStatus>([
  ["otp", "needs_code"],
  ["success", "paid"],
  ["reversed", "reversed"],
  ["failed", "failed"],
  ["abandoned", "failed"],
  ["blocked", "failed"],
  ["rejected", "failed"],
]);

export function paystackTransfers(client: Client): TransferGateway {
  const refused = (reason: TransferRefusal, reply: Reply): SendAnswer => ({
    outcome: "refused",
    reason,
    reply: client.describe(reply),
  });

  return {
    async resolveName({ phone, network }) {
      const query = new URLSearchParams({ account_number: phone, bank_code: bankCodes[network] });
      const reply = await client.call(`/bank/resolve?${query}`);
      const name = dataOf(reply, resolved)?.account_name;
      return name ? { outcome: "resolved", name } : { outcome: "unresolved", reply: client.describe(reply) };
    },

    async send({ reference, amountPesewas, phone, network, name, reason }) {
      // This moves no money, and for a known number it gives the existing recipient.
      const created = await client.call("/transferrecipient", {
        type: "mobile_money",
        name: toAscii(name) || phone,
        account_number: phone,
        bank_code: bankCodes[network],
        currency: "GHS",
      });
      const payee = dataOf(created, recipient);
      if (!payee) {
        const error = errorOf(created);
        return refused(error ? (refusalOf(error) ?? "bad_recipient") : "unavailable", created);
      }
      const reply = await client.call("/transfer", {
        source: "balance",
        amount: amountPesewas,
        currency: "GHS",
        recipient: payee.recipient_code,
        reference,
        reason,
      });
      const error = errorOf(reply);
      if (!error) return readSent(reply) ?? client.unknown(reply);
      return isDuplicate(error) ? { outcome: "duplicate" } : refused(refusalOf(error) ?? "other", reply);
    },

    async verify(reference) {
      const reply = await client.call(`/transfer/verify/${encodeURIComponent(reference)}`);
      const found = dataOf(reply, transfer);
      if (found?.reference === reference) return { outcome: "found", ...toTransfer(client, found) };
      const error = errorOf(reply);
      const isNotFound = error && (error.httpStatus === 404 || /transfer not found/i.test(error.message));
      return isNotFound ? { outcome: "not_found" } : client.unknown(reply);
    },

    async submitCode(transferCode, code) {
      const reply = await client.call("/transfer/finalize_transfer", {
        transfer_code: transferCode,
        otp: code,
      });
      const error = errorOf(reply);
      if (error && isWrongCode(error)) return { outcome: "wrong_code" };
      return readSent(reply) ?? client.unknown(reply);
    },

    async resendCode(transferCode) {
      const body = { transfer_code: transferCode, reason: "resend_otp" };
      const reply = await client.call("/transfer/resend_otp", body);
      if (!reply.isLost && acknowledged.safeParse(reply.json).success) return { outcome: "resent" };
      return { outcome: errorOf(reply) ? "refused" : "unknown", reply: client.describe(reply) };
    },

    async listSince(since) {
      const list = await readList(client, { path: "/transfer", sizeName: "per_page", row: transfer, since });
      if (list.outcome !== "listed") return { outcome: "unknown", reply: list.reply };
      return { outcome: "listed", transfers: inOrderOfId(list.rows).map((row) => toTransfer(client, row)) };
    },

    readWebhook: (webhook) => (client.isSigned(webhook) ? ok(readTransferEvent(webhook.body)) : badSignature),
  };
}

function refusalOf(error: PaystackError): TransferRefusal | undefined {
  const words = `${error.code} ${error.message}`;
  if (/starter business/i.test(words)) return "starter_business";
  if (isTurnedAway(error)) return "unavailable";
  if (/insufficient.balance|balance is not enough/i.test(words)) return "no_funds";
  return error.code === "invalid_transfer_recipient" ? "bad_recipient" : undefined;
}

function readSent(reply: Reply): SentTransfer | undefined {
  const sent = dataOf(reply, queued);
  return sent && { outcome: "sent", status: statusOf(sent), transferCode: sent.transfer_code };
}

function statusOf({ status }: { status: string }): TransferStatus {
  return statuses.get(status) ?? "pending";
}

function toTransfer(client: Client, row: z.infer<typeof transfer>): GatewayTransfer {
  const account = row.recipient?.details;
  const network = dataNetworks.find((name) => bankCodes[name] === account?.bank_code.toUpperCase());
  return {
    reference: row.reference,
    transferCode: row.transfer_code,
    status: statusOf(row),
    gatewayStatus: row.status,
    amount: row.amount,
    currency: client.currencyOf(row),
    recipient: account && network ? { phone: account.account_number, network } : null,
    createdAt: row.createdAt ?? row.created_at,
  };
}
