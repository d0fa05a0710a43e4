import { expect, test } from "vitest";
import { commit } from "#domain/kernel";
import { done, handle, jobWrites, runDueJobs } from "#domain/kernel/outbox";
import { openShopWithServices } from "#tests/open-services";
import { allJobHandlers } from "../../server/jobs";

const attempt = { supplier: "hubnet", reference: "ORDER-1" };
const edit = { chatId: 7, text: "Hi", buttons: [], edits: 9 };

/** Jobs wait across a deploy and inside backups, so add rows to this table and change none. */
const storedForms = [
  // Kind, payload, lane, subject, and the secret if it has one.
  ["deliver_lot", "LOT", "shop", "LOT"],
  ["deliver_waiting", null, "shop", "shop"],
  ["send_slice", { supplier: "datamart", lot: "LOT", number: 3 }, "datamart", "LOT/3"],
  ["send_lot", { supplier: "datamart", lot: "LOT" }, "datamart", "LOT"],
  ["follow_attempt", attempt, "hubnet", "ORDER-1"],
  ["look_up_once", attempt, "hubnet", "ORDER-1"],
  ["probe_supplier", "hubnet", "hubnet", "hubnet"],
  ["search_supplier", { supplier: "hubnet", orderReference: "ORDER" }, "hubnet", "ORDER/hubnet"],
  ["read_balance", "supply", "supply", "supply"],
  ["read_packages", "datamart", "datamart", "datamart"],
  ["review_charges", "shop", "shop", "shop"],
  ["check_store_prices", "agent", "shop", "agent"],
  ["chat_store_prices", "agent", "telegram", "agent"],
  ["chat_earnings_debt", "agent", "telegram", "agent"],
  ["refund_batch", "BATCH", "shop", "BATCH"],
  ["tell_batch_buyers", { reference: "BATCH", part: 2 }, "shop", "BATCH/2"],
  ["check_payment", "PAYMENT", "paystack", "PAYMENT"],
  ["confirm_payment", "PAYMENT", "paystack", "PAYMENT"],
  ["check_refunds", "PAYMENT", "paystack", "PAYMENT"],
  ["guest_refund", "PAYMENT", "paystack", "PAYMENT"],
  ["bind_approval", "TOPUP", "shop", "TOPUP"],
  ["release_commissions", "agent", "shop", "agent"],
  ["announce_earnings", "agent", "shop", "agent"],
  ["reverse_commission", "ORDER", "shop", "ORDER"],
  ["look_up_payee", "PAYOUT", "paystack", "PAYOUT"],
  ["follow_payout", "PAYOUT", "paystack", "PAYOUT"],
  ["check_books", "2026-03-04", "shop", "2026-03-04"],
  ["sms_purchase", "LOT", "sms", "LOT"],
  ["sms_completion", "LOT", "sms", "LOT"],
  ["sms_top_up", { reference: "TOPUP", others: 0 }, "sms", "TOPUP"],
  ["sms_top_up", { reference: "TOPUP", others: 12 }, "sms", "TOPUP+12"],
  ["sms_top_up_reversed", "TOPUP", "sms", "TOPUP"],
  ["sms_reset_code", { requestId: "request", code: "012345" }, "sms", "request", "012345"],
  ["chat_reset_code", { requestId: "request", code: "012345" }, "telegram", "request", "012345"],
  ["sms_welcome", { id: "id", token: "token" }, "sms_bulk", "id", "token"],
  ["import_users", "import", "shop", "import"],
  ["sms_guest_link", { id: "id", phone: "0240000099", token: "TOKEN" }, "sms", "id", "0240000099 TOKEN"],
  ["sms_guest_rejection", "ORDER", "sms", "ORDER"],
  ["email_reset", { userId: "user", token: "token" }, "email", "user", "token"],
  ["alert_lot", "LOT", "telegram", "LOT"],
  ["alert_top_up", "TOPUP", "telegram", "TOPUP"],
  ["alert_payout", "PAYOUT", "telegram", "PAYOUT"],
  ["alert_problem", "problem", "telegram", "problem"],
  ["alert_concern", "ORDER", "telegram", "ORDER"],
  ["alert_recovery", { supplier: "hubnet", at: 5 }, "telegram", "hubnet/5"],
  ["alert_failure", "sms_top_up", "telegram", "sms_top_up"],
  ["alert_momo", "fingerprint", "telegram", "fingerprint"],
  ["alert_connection", { chatId: 7, text: "Hi" }, "telegram", "7", "Hi"],
  ["email_connection", { to: "a@b.c", text: "Hi", key: "k" }, "email", "k", '{"to":"a@b.c","text":"Hi"}'],
  ["take_up_connection", "hubnet", "hubnet", "hubnet"],
  ["show_alerts", "admin", "telegram", "admin"],
  ["support_reply", { chatId: 7, text: "Hi" }, "telegram", "7", "Hi"],
  ["post_notice", { channel: "@shop", notice: "Hi" }, "telegram", "@shop", "Hi"],
  ["chat_message", { chatId: "@shop", text: "Hi" }, "telegram", "@shop", '{"chatId":"@shop","text":"Hi"}'],
  ["chat_message", edit, "telegram", "7/9", '{"chatId":7,"text":"Hi","buttons":[],"edits":9}'],
  ["chat_announcement", "shop", "telegram_bulk", "shop"],
  ["sms_announcement", "shop", "sms_bulk", "shop"],
  ["chat_store_sales", "agent", "telegram", "agent"],
  ["chat_paste", 7, "telegram", "7"],
  ["chat_order_changed", "draft", "telegram", "draft"],
  ["chat_late_numbers", { id: "draft", version: 2, why: "" }, "telegram", "draft/2"],
  ["chat_late_numbers", { id: "draft", version: 2, why: "Hi" }, "telegram", "draft/2", "Hi"],
  ["chat_order_ended", "draft", "telegram", "draft"],
  ["chat_payout", { reference: "PAYOUT", status: "paid" }, "telegram", "PAYOUT/paid"],
  ["chat_problem", { orderReference: "ORDER", number: 2 }, "telegram", "ORDER/2"],
  ["chat_top_up", { reference: "TOPUP", others: 0 }, "telegram", "TOPUP"],
  ["chat_top_up", { reference: "TOPUP", others: 12 }, "telegram", "TOPUP+12"],
  ["chat_top_up_reversed", "TOPUP", "telegram", "TOPUP"],
];
const singleKinds = [
  "import_users",
  "guest_refund",
  "follow_payout",
  "read_packages",
  "review_charges",
  "check_store_prices",
  "chat_store_prices",
  "chat_earnings_debt",
  "chat_store_sales",
  "release_commissions",
  "announce_earnings",
  "search_supplier",
  "probe_supplier",
  "show_alerts",
  "chat_announcement",
  "sms_announcement",
  "chat_paste",
  "chat_order_changed",
];

test("each job is stored as it was released, and its handler gets the payload back", async () => {
  const { shop, sql } = await openShopWithServices();

  for (const [kind, payload, lane, subject, secret = null] of storedForms) {
    const { type } = allJobHandlers.find((handler) => handler.type.kind === kind);
    await commit(shop.db, jobWrites(shop, type, [payload], 0));
    const rows = await sql("select kind, lane, subject, sealed, single_key from jobs");
    expect(rows.map(({ sealed, ...row }) => ({ ...row, secret: sealed && shop.vault.open(sealed) }))).toEqual(
      [{ kind, lane, subject, secret, single_key: singleKinds.includes(kind) ? `${kind} ${subject}` : null }],
    );

    const received = [];
    await runDueJobs(shop, [handle(type, async (_shop, given) => received.push(given) && done)], lane);
    expect(received, kind).toEqual([payload]);
  }
});

test("each job that the source defines has one handler and a stored form above", () => {
  const sources = import.meta.glob(["../../{worker,bot}/**/*.ts", "!**/*.test.ts"], {
    eager: true,
    query: "?raw",
    import: "default",
  });
  const defined = Object.values(sources).flatMap((text) =>
    Array.from(text.matchAll(/\bdefine\w*Job\b[^(\n]*\(\s*"(\w+)"/g), ([, kind]) => kind),
  );

  expect(allJobHandlers.map(({ type }) => type.kind).sort()).toEqual(defined.sort());
  expect([...new Set(storedForms.map(([kind]) => kind))].sort()).toEqual(defined);
});
