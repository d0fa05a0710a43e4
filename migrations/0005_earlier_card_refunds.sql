-- Fills the columns about card refunds from what release 0.1.0 stored.
-- A loss is held against its order, so that a later refund of the order repays it first.
UPDATE `orders` SET `reversed_pesewas` = min(`price_pesewas`, (SELECT `lost_pesewas` FROM `payments` WHERE `order_reference` = `orders`.`reference`))
WHERE NOT `is_refunded` AND `reference` IN (SELECT `order_reference` FROM `payments` WHERE `lost_pesewas` > 0);
--> statement-breakpoint
-- Paystack's own fee was not stored. It is 1.95%, so up to 2% over the checkout is no overpayment.
UPDATE `payments` SET `uncredited_amount` = `charged_amount` - `credited_pesewas`
WHERE `charged_currency` = 'GHS' AND `credited_pesewas` > 0 AND `charged_amount` > `credited_pesewas`
  AND (`kept_fee_pesewas` = 0 OR `charged_amount` * 98 > `credited_pesewas` * 100 + 100);
--> statement-breakpoint
-- A report was stored as a sentence, such as "Refund of GH₵ 1,051.50: processed."
UPDATE `payment_events` SET `report` = json_object(
  'kind', 'refund',
  'amount', cast(replace(replace(substr(`detail`, 15, instr(`detail`, ':') - 15), ',', ''), '.', '') AS integer),
  'status', CASE
    WHEN `detail` LIKE '%: processed.' THEN 'processed'
    WHEN `detail` LIKE '%: failed.' THEN 'failed'
    WHEN `detail` LIKE '%: needs-attention.' THEN 'needs_attention'
    ELSE 'pending' END)
WHERE `report` IS NULL AND `detail` LIKE 'Refund of GH%';
--> statement-breakpoint
UPDATE `payment_events` SET `report` = json_object(
  'kind', 'dispute',
  'amount', iif(`detail` LIKE 'Dispute of GH%', cast(replace(replace(substr(`detail`, 16, instr(`detail`, ':') - 16), ',', ''), '.', '') AS integer), 0),
  'outcome', CASE
    WHEN `detail` LIKE '%accepted).' THEN 'accepted'
    WHEN `detail` LIKE '%(declined).' THEN 'declined'
    WHEN `detail` LIKE '%: resolved (%' THEN 'resolved'
    ELSE 'open' END,
  'dueAt', 1000 * unixepoch(
    substr(`detail`, instr(`detail`, ' by ') + 10, 4) || '-' || substr(`detail`, instr(`detail`, ' by ') + 7, 2) || '-' ||
    substr(`detail`, instr(`detail`, ' by ') + 4, 2) || ' ' || substr(`detail`, instr(`detail`, ', or it') - 5, 5)))
WHERE `report` IS NULL AND `detail` LIKE 'Dispute%';
--> statement-breakpoint
-- Asking Paystack about each payment that has an alert brings the alert up to date.
INSERT INTO `jobs` (`lane`, `kind`, `subject`, `run_at`, `created_at`)
SELECT 'paystack', 'check_refunds', `subject`, min(`created_at`), min(`created_at`) FROM `concerns`
WHERE `cause` IN ('payment_mismatch', 'payment_disputed', 'payment_refunded') GROUP BY `subject`;
