CREATE TABLE `email_sends` (
	`job_id` integer PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sms_items` (
	`kind` text NOT NULL,
	`subject` text NOT NULL,
	`user_id` text NOT NULL,
	`leader` text NOT NULL,
	`send_at` integer NOT NULL,
	`is_open` integer NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`kind`, `subject`)
);
--> statement-breakpoint
CREATE INDEX `sms_items_by_leader` ON `sms_items` (`kind`,`leader`);--> statement-breakpoint
CREATE INDEX `sms_leaders_by_user` ON `sms_items` (`kind`,`user_id`,`send_at`) WHERE leader = subject;--> statement-breakpoint
CREATE TABLE `momo_codes` (
	`code` text NOT NULL,
	`message_id` integer NOT NULL,
	PRIMARY KEY(`code`, `message_id`),
	FOREIGN KEY (`code`) REFERENCES `top_up_codes`(`code`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`message_id`) REFERENCES `momo_messages`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `checkout_slots` (
	`user_id` text NOT NULL,
	`id` text NOT NULL,
	`expires_at` integer NOT NULL,
	PRIMARY KEY(`user_id`, `id`),
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `chat_waits` (
	`chat` text PRIMARY KEY NOT NULL,
	`ends_at` integer NOT NULL,
	`last_turn_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `top_up_versions` (
	`user_id` text PRIMARY KEY NOT NULL,
	`version` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
ALTER TABLE `alerts` ADD `shown_at` integer;--> statement-breakpoint
ALTER TABLE `momo_messages` ADD `manual_reason` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `reversed_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX `orders_rejected_by_reason` ON `orders` (`status`,`reason`,`created_at`) WHERE status = 'rejected';--> statement-breakpoint
CREATE INDEX `orders_refunded` ON `orders` (`status`,`is_refunded`,`created_at`) WHERE status = 'completed' and is_refunded = 1;--> statement-breakpoint
CREATE INDEX `orders_refunded_by_user` ON `orders` (`status`,`is_refunded`,`user_id`,`created_at`) WHERE status = 'completed' and is_refunded = 1;--> statement-breakpoint
ALTER TABLE `jobs` ADD `single_key` text;--> statement-breakpoint
ALTER TABLE `jobs` ADD `runs_again` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE UNIQUE INDEX `jobs_single` ON `jobs` (`single_key`) WHERE single_key is not null;--> statement-breakpoint
ALTER TABLE `payment_events` ADD `number` integer;--> statement-breakpoint
ALTER TABLE `payment_events` ADD `report` text;--> statement-breakpoint
CREATE UNIQUE INDEX `payment_events_in_turn` ON `payment_events` (`payment_reference`,`number`);--> statement-breakpoint
ALTER TABLE `payments` ADD `is_unanswered` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `payments` ADD `uncredited_amount` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX `payments_by_order` ON `payments` (`order_reference`) WHERE order_reference is not null;--> statement-breakpoint
ALTER TABLE `top_ups` ADD `asked_pesewas` integer;--> statement-breakpoint
CREATE INDEX `top_ups_pending_by_user` ON `top_ups` (`user_id`,`created_at`) WHERE "top_ups"."status" = 'pending';--> statement-breakpoint
CREATE INDEX `batch_orders_by_order` ON `batch_orders` (`order_reference`);--> statement-breakpoint
CREATE INDEX `chat_drafts_open` ON `chat_drafts` (`user_id`) WHERE state = 'open';--> statement-breakpoint
CREATE INDEX `transfers_paid_in_by_user` ON `transfers` (`user_id`,`created_at`) WHERE kind in ('top_up', 'credit', 'card_payment');
--> statement-breakpoint
-- The rest fills the new tables and columns from what release 0.1.0 stored.
-- A checkout that bought its order has spent its idempotency key.
INSERT OR IGNORE INTO `command_keys` (`scope`, `key`, `fingerprint`, `receipt`, `created_at`)
SELECT `user_id`, `key`, `fingerprint`, json_object('lot', `order_reference`), `created_at`
FROM `payments` WHERE `order_reference` IS NOT NULL ORDER BY `id`;
--> statement-breakpoint
-- Each stored text is tied to the top-up codes that it quotes.
INSERT INTO `momo_codes` (`code`, `message_id`)
SELECT DISTINCT c.`code`, m.`id` FROM `momo_messages` m, json_each(m.`codes`) j JOIN `top_up_codes` c ON c.`code` = j.value
WHERE m.`kind` = 'received';
--> statement-breakpoint
-- A loss is held against its order, so that a later refund of the order repays it first.
UPDATE `orders` SET `reversed_pesewas` = min(`price_pesewas`, (SELECT `lost_pesewas` FROM `payments` WHERE `order_reference` = `orders`.`reference`))
WHERE NOT `is_refunded` AND `reference` IN (SELECT `order_reference` FROM `payments` WHERE `lost_pesewas` > 0);
--> statement-breakpoint
-- Paystack's own fee was not stored. It is 1.95%, so up to 2% over the checkout is no overpayment.
UPDATE `payments` SET `uncredited_amount` = `charged_amount` - `credited_pesewas`
WHERE `charged_currency` = 'GHS' AND `credited_pesewas` > 0 AND `charged_amount` > `credited_pesewas`
  AND (`kept_fee_pesewas` = 0 OR `charged_amount` * 98 > `credited_pesewas` * 100 + 100);
--> statement-breakpoint
-- Each END is followed by white space, or wrangler would run the rest of this file as one statement.
-- A report was stored as a sentence, such as "Refund of GH₵ 1,051.50: processed."
UPDATE `payment_events` SET `report` = json_object(
  'kind', 'refund',
  'amount', cast(replace(replace(substr(`detail`, 15, instr(`detail`, ':') - 15), ',', ''), '.', '') AS integer),
  'status', CASE
    WHEN `detail` LIKE '%: processed.' THEN 'processed'
    WHEN `detail` LIKE '%: failed.' THEN 'failed'
    WHEN `detail` LIKE '%: needs-attention.' THEN 'needs_attention'
    ELSE 'pending' END
)
WHERE `report` IS NULL AND `detail` LIKE 'Refund of GH%';
--> statement-breakpoint
UPDATE `payment_events` SET `report` = json_object(
  'kind', 'dispute',
  'amount', iif(`detail` LIKE 'Dispute of GH%', cast(replace(replace(substr(`detail`, 16, instr(`detail`, ':') - 16), ',', ''), '.', '') AS integer), 0),
  'outcome', CASE
    WHEN `detail` LIKE '%accepted).' THEN 'accepted'
    WHEN `detail` LIKE '%(declined).' THEN 'declined'
    WHEN `detail` LIKE '%: resolved (%' THEN 'resolved'
    ELSE 'open' END ,
  'dueAt', 1000 * unixepoch(
    substr(`detail`, instr(`detail`, ' by ') + 10, 4) || '-' || substr(`detail`, instr(`detail`, ' by ') + 7, 2) || '-' ||
    substr(`detail`, instr(`detail`, ' by ') + 4, 2) || ' ' || substr(`detail`, instr(`detail`, ', or it') - 5, 5)))
WHERE `report` IS NULL AND `detail` LIKE 'Dispute%';
--> statement-breakpoint
-- Asking Paystack about each payment that has an alert brings the alert up to date.
INSERT INTO `jobs` (`lane`, `kind`, `subject`, `run_at`, `created_at`)
SELECT 'paystack', 'check_refunds', `subject`, min(`created_at`), min(`created_at`) FROM `concerns`
WHERE `cause` IN ('payment_mismatch', 'payment_disputed', 'payment_refunded') GROUP BY `subject`;
--> statement-breakpoint
-- A refund closes its order's problem, unless the buyer has written since. The note comes first, and marks the problem for the rest.
INSERT INTO `problem_notes` (`order_reference`, `number`, `kind`, `text`, `author_id`, `created_at`)
SELECT p.`order_reference`, max(n.`number`) + 1, 'refunded', o.`reason`, coalesce(t.`actor_id`, p.`user_id`), max(t.`created_at`, max(n.`created_at`))
FROM `problems` p JOIN `orders` o ON o.`reference` = p.`order_reference`
  JOIN `transfers` t ON t.`kind` = 'refund' AND t.`cause` = p.`order_reference`
  JOIN `problem_notes` n ON n.`order_reference` = p.`order_reference`
WHERE p.`status` = 'open' GROUP BY p.`id`
HAVING max(iif(n.`kind` IN ('reported', 'added'), n.`created_at`, 0)) <= t.`created_at`;
--> statement-breakpoint
UPDATE `problems` SET `status` = 'refunded', `is_answered` = 1
WHERE `status` = 'open' AND 'refunded' =
  (SELECT `kind` FROM `problem_notes` WHERE `order_reference` = `problems`.`order_reference` ORDER BY `number` DESC LIMIT 1);
--> statement-breakpoint
-- The admins' alerts of those problems are drawn again.
UPDATE `alerts` SET `version` = `version` + 1
WHERE `is_settled` = 0 AND `subject` IN (SELECT `id` FROM `problems` WHERE `status` = 'refunded');
--> statement-breakpoint
INSERT INTO `jobs` (`lane`, `kind`, `subject`, `run_at`, `created_at`)
SELECT 'telegram', 'show_alerts', `admin_id`, min(`created_at`), min(`created_at`) FROM `alerts`
WHERE `is_settled` = 0 AND `subject` IN (SELECT `id` FROM `problems` WHERE `status` = 'refunded') GROUP BY `admin_id`;
