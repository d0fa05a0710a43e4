import { type SQL, sql } from "drizzle-orm";
import type { Write } from "#domain/kernel/database/transaction";
import { hourMs } from "#values/dates";
import type { MessageRow } from "../message";
import { isKnownKey, mayBeReversed, reversalWindowMs } from "./reversal";

type Text = Pick<
  MessageRow,
  "fingerprint" | "account" | "kind" | "amountPesewas" | "payerPhone" | "paymentKey" | "sentAt"
>;

/**
 * Files a newly stored text of a reversal under the one that it continues, or opens one. These commit
 * with the text, so that two texts which arrive together still make one reversal. No money moves.
 */
export function reversalWrites(text: Text): Write[] {
  const { fingerprint, account, kind, payerPhone, paymentKey, sentAt } = text;
  if (account === null || (kind !== "withheld" && kind !== "reversed")) return [];
  const unfiled = sql`from momo_messages where fingerprint = ${fingerprint} and reversal_id is null`;
  const continued = sql`(select id from momo_reversals reversal where ${isContinuedBy(text)} and exists (select 1 ${unfiled})
    order by reversal.payment_key is ${paymentKey} desc, id limit 1)`;
  const its = sql`(select reversal_id from momo_messages where fingerprint = ${fingerprint})`;
  return [
    // A reversal that was dismissed returns when the network has more to say.
    sql`delete from momo_reversal_outcomes where reversal_id = ${continued} and outcome = 'dismissed'`,
    sql`update momo_messages set reversal_id = coalesce(${continued}, id) where id = (select id ${unfiled})`,
    sql`insert into momo_reversals (id, account, stage, amount_pesewas, payer_phone, payment_key, sent_at)
      values (${its}, ${account}, ${kind}, ${text.amountPesewas}, ${payerPhone}, ${paymentKey}, ${sentAt})
      on conflict do update set
        stage = iif(stage = 'reversed', stage, excluded.stage),
        payer_phone = coalesce(payer_phone, excluded.payer_phone),
        payment_key = iif(${isKnownKey(sql`momo_reversals.payment_key`)}, payment_key, coalesce(excluded.payment_key, payment_key)),
        sent_at = min(sent_at, excluded.sent_at)`,
    rejudgeWrite(its),
  ];
}

/** Has matching look again at the waiting payments that a reversal holds, or held until now. */
export function rejudgeWrite(reversalId: SQL | number): Write {
  return sql`update momo_messages set is_due = 1 where id in (
    select payment.id from momo_messages payment indexed by momo_messages_in_review cross join momo_reversals reversal
    where payment.reason is not null and reversal.id = ${reversalId} and (payment.reason = 'reversed' or ${mayBeReversed}))`;
}

/** The text has the reversal's id. Or it has its amount and payer, is its other stage, and points nowhere else. */
function isContinuedBy({ account, kind, amountPesewas, payerPhone, paymentKey, sentAt }: Text): SQL {
  // "Withheld" can be forwarded after "reversed", but is not sent long after it.
  const isInTurn = sql`(stage = 'withheld' or (${kind} = 'withheld' and reversal.sent_at > ${sentAt - hourMs}))`;
  const namesAnother = sql`(${isKnownKey(sql`${paymentKey}`)} and (${isKnownKey(sql`reversal.payment_key`)} or exists (
    select 1 from momo_reversal_outcomes settled where settled.reversal_id = reversal.id and settled.top_up_reference
      != (select top_up_reference from spent_payments where key = ${paymentKey}))))`;
  return sql`reversal.account = ${account} and reversal.sent_at > ${sentAt - reversalWindowMs} and (
    reversal.payment_key = ${paymentKey} or (reversal.amount_pesewas = ${amountPesewas}
      and coalesce(reversal.payer_phone = ${payerPhone}, true) and ${isInTurn} and not ${namesAnother}))`;
}
