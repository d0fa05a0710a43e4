CREATE TABLE `announcements` (
	`id` text PRIMARY KEY NOT NULL,
	`author_id` text NOT NULL,
	`audience` text NOT NULL,
	`text` text NOT NULL,
	`people` integer NOT NULL,
	`is_withdrawn` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `announcements_by_time` ON `announcements` (`created_at`,`id`);--> statement-breakpoint
CREATE TABLE `announcement_mailings` (
	`id` text PRIMARY KEY NOT NULL,
	`announcement_id` text NOT NULL,
	`channel` text NOT NULL,
	`text` text NOT NULL,
	`per_hundred_pesewas` integer DEFAULT 0 NOT NULL,
	`status` text NOT NULL,
	`problem` text DEFAULT '' NOT NULL,
	`total` integer DEFAULT 0 NOT NULL,
	`sent` integer DEFAULT 0 NOT NULL,
	`skipped` integer DEFAULT 0 NOT NULL,
	`failed` integer DEFAULT 0 NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `mailings_by_announcement` ON `announcement_mailings` (`announcement_id`);--> statement-breakpoint
CREATE INDEX `mailings_by_status` ON `announcement_mailings` (`status`,`channel`,`created_at`);--> statement-breakpoint
CREATE TABLE `announcement_recipients` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`mailing_id` text NOT NULL,
	`user_id` text NOT NULL,
	`state` text DEFAULT 'waiting' NOT NULL,
	`tries` integer DEFAULT 0 NOT NULL,
	`problem` text DEFAULT '' NOT NULL
);
--> statement-breakpoint
CREATE INDEX `recipients_by_mailing` ON `announcement_recipients` (`mailing_id`,`state`);--> statement-breakpoint
CREATE TABLE `sms_totals` (
	`day` text NOT NULL,
	`kind` text NOT NULL,
	`messages` integer NOT NULL,
	`parts` integer NOT NULL,
	PRIMARY KEY(`day`, `kind`)
);
--> statement-breakpoint
CREATE TABLE `broadcast_reads` (
	`notification_id` integer NOT NULL,
	`user_id` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`notification_id`, `user_id`)
);
--> statement-breakpoint
CREATE TABLE `notifications` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`user_id` text,
	`levels` text,
	`kind` text NOT NULL,
	`cause` text NOT NULL,
	`subject` text DEFAULT '' NOT NULL,
	`label` text DEFAULT '' NOT NULL,
	`lot` text DEFAULT '' NOT NULL,
	`count` integer DEFAULT 1 NOT NULL,
	`amount_pesewas` integer DEFAULT 0 NOT NULL,
	`detail` text DEFAULT '' NOT NULL,
	`is_read` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `notifications_once` ON `notifications` (`kind`,`cause`);--> statement-breakpoint
CREATE INDEX `notifications_by_user` ON `notifications` (`user_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `notifications_unread` ON `notifications` (`user_id`,`created_at`) WHERE is_read = 0;--> statement-breakpoint
CREATE INDEX `notifications_by_time` ON `notifications` (`created_at`);--> statement-breakpoint
CREATE TABLE `staff_approvals` (
	`top_up_reference` text PRIMARY KEY NOT NULL,
	`staff_id` text NOT NULL,
	`user_id` text NOT NULL,
	`day` text NOT NULL,
	`amount_pesewas` integer NOT NULL,
	`day_total_pesewas` integer NOT NULL,
	`limit_pesewas` integer NOT NULL,
	FOREIGN KEY (`top_up_reference`) REFERENCES `top_ups`(`reference`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`staff_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "staff_approvals_limit" CHECK("staff_approvals"."day_total_pesewas" <= "staff_approvals"."limit_pesewas"),
	CONSTRAINT "staff_approvals_not_own" CHECK("staff_approvals"."staff_id" != "staff_approvals"."user_id")
);
--> statement-breakpoint
CREATE INDEX `staff_approvals_by_day` ON `staff_approvals` (`staff_id`,`day`,`day_total_pesewas`);--> statement-breakpoint
CREATE TABLE `debt_checks` (
	`user_id` text PRIMARY KEY NOT NULL,
	`debt_pesewas` integer NOT NULL,
	`expected_pesewas` integer NOT NULL,
	`balance_pesewas` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "debt_checks_not_overpaid" CHECK("debt_checks"."debt_pesewas" >= 0),
	CONSTRAINT "debt_checks_as_expected" CHECK("debt_checks"."debt_pesewas" = "debt_checks"."expected_pesewas"),
	CONSTRAINT "debt_checks_repaid_first" CHECK("debt_checks"."debt_pesewas" = 0 or "debt_checks"."balance_pesewas" = 0)
);
--> statement-breakpoint
CREATE TABLE `paid_in_totals` (
	`user_id` text PRIMARY KEY NOT NULL,
	`amount_pesewas` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `connections` (
	`service` text PRIMARY KEY NOT NULL,
	`sealed` text,
	`version` integer NOT NULL,
	`is_restored` integer NOT NULL,
	`was_live` integer NOT NULL,
	`webhook_problem` text,
	`change` text NOT NULL,
	`changed_by` text NOT NULL,
	`changed_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `user_import_parts` (
	`import_id` text NOT NULL,
	`number` integer NOT NULL,
	`sealed` text NOT NULL,
	PRIMARY KEY(`import_id`, `number`)
);
--> statement-breakpoint
CREATE TABLE `user_imports` (
	`id` text PRIMARY KEY NOT NULL,
	`state` text NOT NULL,
	`admin_id` text NOT NULL,
	`sealed` text NOT NULL,
	`part_count` integer NOT NULL,
	`parts_done` integer DEFAULT 0 NOT NULL,
	`imported_count` integer DEFAULT 0 NOT NULL,
	`credited_pesewas` integer DEFAULT 0 NOT NULL,
	`owed_pesewas` integer DEFAULT 0 NOT NULL,
	`missed_lines` text DEFAULT '' NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `reset_codes` (
	`id` text PRIMARY KEY NOT NULL,
	`phone` text NOT NULL,
	`user_id` text,
	`code_hash` text,
	`tries` integer DEFAULT 0 NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `reset_codes_by_phone` ON `reset_codes` (`phone`,`created_at`);--> statement-breakpoint
CREATE INDEX `reset_codes_by_time` ON `reset_codes` (`created_at`);--> statement-breakpoint
CREATE INDEX `reset_codes_sent` ON `reset_codes` (`created_at`) WHERE user_id is not null;--> statement-breakpoint
CREATE TABLE `user_notes` (
	`user_id` text PRIMARY KEY NOT NULL,
	`text` text NOT NULL,
	`version` integer NOT NULL,
	`actor_id` text NOT NULL,
	`saved_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `user_restrictions` (
	`user_id` text NOT NULL,
	`kind` text NOT NULL,
	`reason` text NOT NULL,
	`actor_id` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`user_id`, `kind`),
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
ALTER TABLE `attempts` ADD `is_unseen` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `payouts` ADD `key_id` text;--> statement-breakpoint
ALTER TABLE `payouts` ADD `is_unseen` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `momo_reversal_outcomes` ADD `owed_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `top_ups` ADD `paid_to` text;--> statement-breakpoint
ALTER TABLE `restore_searches` ADD `key_id` text;--> statement-breakpoint
ALTER TABLE `password_resets` ADD `is_texted` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE UNIQUE INDEX `password_resets_texted` ON `password_resets` (`user_id`) WHERE is_texted;--> statement-breakpoint
CREATE INDEX `password_resets_by_expiry` ON `password_resets` (`expires_at`);--> statement-breakpoint
ALTER TABLE `users` ADD `may_view_payments` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `approval_limit_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `wallet_debt_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `is_buying_frozen` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `special_prices` text;--> statement-breakpoint
ALTER TABLE `users` ADD `phone_changed_at` integer;--> statement-breakpoint
CREATE INDEX `users_in_debt` ON `users` (`created_at`,`id`) WHERE wallet_debt_pesewas > 0;--> statement-breakpoint
CREATE INDEX `users_frozen` ON `users` (`created_at`,`id`) WHERE is_buying_frozen = 1;--> statement-breakpoint
CREATE INDEX `users_with_special_prices` ON `users` (`username`) WHERE "users"."special_prices" is not null;--> statement-breakpoint
CREATE INDEX `users_without_password` ON `users` (`id`) WHERE password_hash = '';--> statement-breakpoint
ALTER TABLE `guest_refunds` ADD `key_id` text;--> statement-breakpoint
ALTER TABLE `guest_refunds` ADD `is_unseen` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `payments` ADD `key_id` text;--> statement-breakpoint
ALTER TABLE `payments` ADD `unseen_by` text;--> statement-breakpoint
ALTER TABLE `payments` ADD `gateway_fee` integer;--> statement-breakpoint
ALTER TABLE `payments` ADD `owed_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX `payments_unseen` ON `payments` (`unseen_by`) WHERE unseen_by is not null;--> statement-breakpoint
ALTER TABLE `order_totals` ADD `timed` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `order_totals` ADD `prompt` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `order_totals` ADD `delivery_ms` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `problem_notes` ADD `cause` text;--> statement-breakpoint
ALTER TABLE `problems` ADD `cause` text;--> statement-breakpoint
CREATE INDEX `problems_by_user_and_time` ON `problems` (`user_id`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `momo_links_by_time` ON `momo_links` (`account`,`at`,`number`);--> statement-breakpoint
CREATE INDEX `momo_messages_by_sending` ON `momo_messages` (`sent_at`);--> statement-breakpoint
CREATE INDEX `transfers_of_debt_by_user` ON `transfers` (`user_id`,`created_at`) WHERE 'debt' in (from_account, to_account);--> statement-breakpoint
CREATE INDEX `stores_by_name` ON `stores` (lower(name));--> statement-breakpoint
insert or ignore into order_totals (scope, period, subject, standing, count, price_pesewas, cost_pesewas, commission_pesewas)
select 'buyer', 'ever', user_id, 'sold', count(*), sum(price_pesewas), sum(cost_pesewas), 0 from orders
where user_id != 'guest' and status != 'rejected' and not is_refunded group by user_id;

--> statement-breakpoint
insert or ignore into paid_in_totals (user_id, amount_pesewas)
select user_id, sum(iif(from_account in ('momo', 'card'), amount_pesewas, -amount_pesewas)) from transfers
where user_id != 'guest' and 'payouts' not in (from_account, to_account)
and (from_account in ('momo', 'card') or to_account in ('momo', 'card')) group by user_id;

--> statement-breakpoint
update order_totals set timed = waits.timed, prompt = waits.prompt, delivery_ms = waits.delivery_ms
from (select date(created_at / 1000, 'unixepoch') as day, iif(is_refunded, 'refunded', 'completed') as bucket,
count(*) as timed, sum(acted_at - created_at <= 600000) as prompt, sum(max(0, acted_at - created_at)) as delivery_ms
from orders where status = 'completed' and network != 'AFA Registration' and acted_at is not null group by 1, 2) as waits
where scope = 'shop' and period = waits.day and subject = '' and standing = waits.bucket;
