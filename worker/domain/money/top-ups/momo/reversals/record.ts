import { type SQL, sql } from "drizzle-orm";
import type { Write } from "#domain/kernel";
import { hourMs } from "#values/dates";
import type { MessageRow } from "../message";
import { isKnownKey, mayBeReversed, reversalWindowMs } from "./reversal";

type Text = Pick<
  MessageRow,
  "fingerprint" | "account" | "kind" | "amountPesewas" | "payerPhone" | "paymentKey" | "sentAt"
>;

/**
 * Attaches a newly stored reversal message to the reversal that it continues, or opens a new one. These
 * writes commit with the message, so that two messages that arrive together still make one reversal. No money
 * moves.
 */
export function reversalWrites(text: Text): Write[] {
  const { fingerprint, account, kind, payerPhone, paymentKey, sentAt } = text;
  if (account === null || (kind !== "withheld" && kind !== "reversed")) return [];
  const unattached = sql`from momo_messages where fingerprint = ${fingerprint} and reversal_id is null`;
  const continued = sql`(select id from momo_reversals reversal where ${isContinuedBy(text)} and exists (select 1 ${unattached})
    order by reversal.payment_key is ${paymentKey} desc, id limit 1)`;
  const reversalOfMessage = sql`(select reversal_id from momo_messages where fingerprint = ${fingerprint})`;
  return [
    // A dismissed reversal is reopened when the network sends another message about it.
    sql`delete from momo_reversal_outcomes where reversal_id = ${continued} and outcome = 'dismissed'`,
    sql`update momo_messages set reversal_id = coalesce(${continued}, id) where id = (select id ${unattached})`,
    sql`insert into momo_reversals (id, account, stage, amount_pesewas, payer_phone, payment_key, sent_at)
      values (${reversalOfMessage}, ${account}, ${kind}, ${text.amountPesewas}, ${payerPhone}, ${paymentKey}, ${sentAt})
      on conflict do update set
        stage = iif(stage = 'reversed', stage, excluded.stage),
        payer_phone = coalesce(payer_phone, excluded.payer_phone),
        payment_key = iif(${isKnownKey(sql`momo_reversals.payment_key`)}, payment_key, coalesce(excluded.payment_key, payment_key)),
        sent_at = min(sent_at, excluded.sent_at)`,
    rematchWrite(reversalOfMessage),
  ];
}

/** Marks for rematching the payments under review that this reversal blocks, or blocked until now. */
export function rematchWrite(reversalId: SQL | number): Write {
  return sql`update momo_messages set is_due = 1 where id in (
    select payment.id from momo_messages payment indexed by momo_messages_in_review cross join momo_reversals reversal
    where payment.reason is not null and reversal.id = ${reversalId} and (payment.reason = 'reversed' or ${mayBeReversed}))`;
}

/**
 * Matches a reversal that this message continues: it has the same transaction id, or else the same amount and
 * payer, is the other stage, and names no other payment.
 */
function isContinuedBy({ account, kind, amountPesewas, payerPhone, paymentKey, sentAt }: Text): SQL {
  // "Withheld" can be forwarded after "reversed", but is not sent long after it.
  const isOtherStage = sql`(stage = 'withheld' or (${kind} = 'withheld' and reversal.sent_at > ${sentAt - hourMs}))`;
  const namesAnother = sql`(${isKnownKey(sql`${paymentKey}`)} and (${isKnownKey(sql`reversal.payment_key`)} or exists (
    select 1 from momo_reversal_outcomes settled where settled.reversal_id = reversal.id and settled.top_up_reference
      != (select top_up_reference from spent_payments where key = ${paymentKey}))))`;
  return sql`reversal.account = ${account} and reversal.sent_at > ${sentAt - reversalWindowMs} and (
    reversal.payment_key = ${paymentKey} or (reversal.amount_pesewas = ${amountPesewas}
      and coalesce(reversal.payer_phone = ${payerPhone}, true) and ${isOtherStage} and not ${namesAnother}))`;
}
