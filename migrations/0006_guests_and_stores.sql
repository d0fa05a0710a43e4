CREATE TABLE `link_requests` (
	`id` text PRIMARY KEY NOT NULL,
	`phone` text NOT NULL,
	`payment_reference` text NOT NULL,
	`sms_count` integer NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `link_requests_by_phone` ON `link_requests` (`phone`,`created_at`);--> statement-breakpoint
CREATE INDEX `link_requests_sent` ON `link_requests` (`created_at`) WHERE sms_count > 0;--> statement-breakpoint
CREATE TABLE `muted_digests` (
	`user_id` text PRIMARY KEY NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `untold_sales` (
	`order_id` integer PRIMARY KEY NOT NULL,
	`agent_id` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `commissions` (
	`id` integer PRIMARY KEY NOT NULL,
	`order_reference` text NOT NULL,
	`user_id` text NOT NULL,
	`amount_pesewas` integer NOT NULL,
	`memo` text NOT NULL,
	`state` text NOT NULL,
	`delivered_at` integer,
	`payment_reference` text,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "commissions_amount" CHECK(typeof(amount_pesewas) = 'integer' and amount_pesewas > 0),
	CONSTRAINT "commissions_state" CHECK("commissions"."state" in ('undelivered', 'held', 'released', 'cancelled', 'reversing', 'reversed')),
	CONSTRAINT "commissions_delivered" CHECK(state != 'held' or delivered_at is not null)
);
--> statement-breakpoint
CREATE UNIQUE INDEX `commissions_order_reference_unique` ON `commissions` (`order_reference`);--> statement-breakpoint
CREATE INDEX `commissions_by_user` ON `commissions` (`user_id`,`state`);--> statement-breakpoint
CREATE INDEX `commissions_held` ON `commissions` (`delivered_at`) WHERE state = 'held';--> statement-breakpoint
CREATE INDEX `commissions_held_by_user` ON `commissions` (`user_id`,`state`,`delivered_at`) WHERE state = 'held';--> statement-breakpoint
CREATE TABLE `earnings_accounts` (
	`user_id` text PRIMARY KEY NOT NULL,
	`pending_pesewas` integer DEFAULT 0 NOT NULL,
	`available_pesewas` integer DEFAULT 0 NOT NULL,
	`debt_pesewas` integer DEFAULT 0 NOT NULL,
	`is_frozen` integer DEFAULT false NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "earnings_pending" CHECK(pending_pesewas >= 0),
	CONSTRAINT "earnings_available" CHECK(available_pesewas >= 0),
	CONSTRAINT "earnings_debt" CHECK(debt_pesewas = 0 or (debt_pesewas > 0 and available_pesewas = 0))
);
--> statement-breakpoint
CREATE TABLE `earnings_entries` (
	`id` integer PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`kind` text NOT NULL,
	`cause` text NOT NULL,
	`change_pesewas` integer NOT NULL,
	`memo` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `earnings_entries_by_user` ON `earnings_entries` (`user_id`,`created_at`);--> statement-breakpoint
CREATE TABLE `earnings_totals` (
	`day` text NOT NULL,
	`figure` text NOT NULL,
	`added_pesewas` integer NOT NULL,
	`removed_pesewas` integer NOT NULL,
	PRIMARY KEY(`day`, `figure`)
);
--> statement-breakpoint
CREATE TABLE `payout_events` (
	`payout_reference` text NOT NULL,
	`number` integer NOT NULL,
	`status` text NOT NULL,
	`detail` text NOT NULL,
	`actor_id` text,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`payout_reference`, `number`),
	FOREIGN KEY (`payout_reference`) REFERENCES `payouts`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `payouts` (
	`id` integer PRIMARY KEY NOT NULL,
	`reference` text NOT NULL,
	`user_id` text NOT NULL,
	`amount_pesewas` integer NOT NULL,
	`phone` text NOT NULL,
	`network` text NOT NULL,
	`payee_name` text,
	`status` text NOT NULL,
	`last_event_number` integer NOT NULL,
	`is_by_hand` integer DEFAULT false NOT NULL,
	`reason` text DEFAULT '' NOT NULL,
	`problem` text DEFAULT '' NOT NULL,
	`approved_at` integer,
	`sent_at` integer,
	`transfer_code` text,
	`next_check_at` integer,
	`room` integer NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "payouts_amount" CHECK("payouts"."amount_pesewas" > 0),
	CONSTRAINT "payouts_status" CHECK("payouts"."status" in ('pending', 'sending', 'awaiting_code', 'paid', 'declined', 'cancelled', 'failed')),
	CONSTRAINT "payouts_room" CHECK("payouts"."room" >= 0)
);
--> statement-breakpoint
CREATE UNIQUE INDEX `payouts_reference_unique` ON `payouts` (`reference`);--> statement-breakpoint
CREATE INDEX `payouts_by_time` ON `payouts` (`created_at`);--> statement-breakpoint
CREATE INDEX `payouts_by_user` ON `payouts` (`user_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `payouts_by_status` ON `payouts` (`status`,`created_at`);--> statement-breakpoint
CREATE INDEX `payouts_by_phone` ON `payouts` (`phone`);--> statement-breakpoint
CREATE INDEX `payouts_by_next_check` ON `payouts` (`next_check_at`) WHERE "payouts"."next_check_at" is not null;--> statement-breakpoint
CREATE TABLE `guest_transfer_totals` (
	`period` text NOT NULL,
	`kind` text NOT NULL,
	`count` integer NOT NULL,
	`amount_pesewas` integer NOT NULL,
	PRIMARY KEY(`period`, `kind`)
);
--> statement-breakpoint
CREATE TABLE `restore_findings` (
	`kind` text NOT NULL,
	`reference` text NOT NULL,
	`state` text NOT NULL,
	`amount_pesewas` integer NOT NULL,
	`phone` text,
	`sent_at` integer,
	PRIMARY KEY(`kind`, `reference`)
);
--> statement-breakpoint
CREATE TABLE `last_password_resets` (
	`user_id` text PRIMARY KEY NOT NULL,
	`reset_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `guest_refunds` (
	`id` integer PRIMARY KEY NOT NULL,
	`reference` text NOT NULL,
	`payment_reference` text NOT NULL,
	`order_reference` text,
	`payer_phone` text,
	`amount_pesewas` integer NOT NULL,
	`reversed_pesewas` integer DEFAULT 0 NOT NULL,
	`state` text NOT NULL,
	`corrections` integer DEFAULT 0 NOT NULL,
	`replacement_reference` text,
	`asked_pesewas` integer DEFAULT 0 NOT NULL,
	`sent_before_pesewas` integer DEFAULT 0 NOT NULL,
	`failures_before` integer DEFAULT 0 NOT NULL,
	`problem` text DEFAULT '' NOT NULL,
	`note` text DEFAULT '' NOT NULL,
	`next_check_at` integer,
	`changed_at` integer NOT NULL,
	`closed_at` integer,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`payment_reference`) REFERENCES `payments`(`reference`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`replacement_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "guest_refunds_amount" CHECK("guest_refunds"."reversed_pesewas" between 0 and "guest_refunds"."amount_pesewas"),
	CONSTRAINT "guest_refunds_state" CHECK("guest_refunds"."state" in ('held', 'offered', 'due', 'unknown', 'pending', 'needs_details', 'failed', 'paid', 'paid_by_hand', 'corrected', 'reversed', 'kept')),
	CONSTRAINT "guest_refunds_closed" CHECK(("guest_refunds"."closed_at" is null) = ("guest_refunds"."state" in ('held', 'offered', 'due', 'unknown', 'pending', 'needs_details', 'failed')))
);
--> statement-breakpoint
CREATE UNIQUE INDEX `guest_refunds_reference_unique` ON `guest_refunds` (`reference`);--> statement-breakpoint
CREATE UNIQUE INDEX `guest_refunds_once` ON `guest_refunds` (`payment_reference`) WHERE state != 'corrected';--> statement-breakpoint
CREATE INDEX `guest_refunds_by_payment` ON `guest_refunds` (`payment_reference`);--> statement-breakpoint
CREATE INDEX `guest_refunds_by_payer` ON `guest_refunds` (`payer_phone`,`created_at`);--> statement-breakpoint
CREATE INDEX `guest_refunds_owed` ON `guest_refunds` (`created_at`) WHERE closed_at is null;--> statement-breakpoint
CREATE INDEX `guest_refunds_settled` ON `guest_refunds` (`created_at`) WHERE closed_at is not null;--> statement-breakpoint
CREATE INDEX `guest_refunds_to_check` ON `guest_refunds` (`next_check_at`) WHERE next_check_at is not null;--> statement-breakpoint
CREATE TABLE `prompt_polls` (
	`payment_reference` text PRIMARY KEY NOT NULL,
	`spent_until` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `guest_checkouts` (
	`id` text PRIMARY KEY NOT NULL,
	`token_hash` text NOT NULL,
	`sealed_token` text NOT NULL,
	`store_id` text,
	`network` text NOT NULL,
	`offer` text NOT NULL,
	`receiver` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `guest_checkouts_token_hash_unique` ON `guest_checkouts` (`token_hash`);--> statement-breakpoint
CREATE INDEX `guest_checkouts_by_time` ON `guest_checkouts` (`created_at`);--> statement-breakpoint
CREATE TABLE `guest_floods` (
	`store_id` text PRIMARY KEY NOT NULL,
	`seen_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `customer_totals` (
	`agent_id` text NOT NULL,
	`receiver` text NOT NULL,
	`name` text,
	`count` integer NOT NULL,
	`takings_pesewas` integer NOT NULL,
	`profit_pesewas` integer NOT NULL,
	PRIMARY KEY(`agent_id`, `receiver`)
);
--> statement-breakpoint
CREATE INDEX `customer_totals_regulars` ON `customer_totals` (`agent_id`,`takings_pesewas`) WHERE takings_pesewas >= 5000;--> statement-breakpoint
CREATE TABLE `sales_totals` (
	`agent_id` text NOT NULL,
	`period` text NOT NULL,
	`channel` text NOT NULL,
	`count` integer NOT NULL,
	`takings_pesewas` integer NOT NULL,
	`profit_pesewas` integer NOT NULL,
	PRIMARY KEY(`agent_id`, `period`, `channel`)
);
--> statement-breakpoint
CREATE INDEX `sales_totals_by_period` ON `sales_totals` (`period`);--> statement-breakpoint
CREATE TABLE `store_links` (
	`slug` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`released_at` integer,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `store_links_by_store` ON `store_links` (`user_id`);--> statement-breakpoint
CREATE TABLE `stores` (
	`id` text PRIMARY KEY NOT NULL,
	`slug` text NOT NULL,
	`name` text NOT NULL,
	`logo_id` text,
	`whatsapp` text NOT NULL,
	`notice` text NOT NULL,
	`is_open` integer NOT NULL,
	`suspended_reason` text,
	`margin` text,
	`prices` text NOT NULL,
	`warned_of` text NOT NULL,
	`revision` integer NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `stores_slug_unique` ON `stores` (`slug`);--> statement-breakpoint
CREATE INDEX `stores_by_time` ON `stores` (`created_at`,`id`);--> statement-breakpoint
ALTER TABLE `payments` ADD `purchase_key` text;--> statement-breakpoint
ALTER TABLE `payments` ADD `prompt_number` integer;--> statement-breakpoint
ALTER TABLE `payments` ADD `payer_phone` text;--> statement-breakpoint
ALTER TABLE `payments` ADD `payer_network` text;--> statement-breakpoint
ALTER TABLE `payments` ADD `address_hash` text;--> statement-breakpoint
ALTER TABLE `payments` ADD `prompt_step` text;--> statement-breakpoint
ALTER TABLE `payments` ADD `prompt_text` text;--> statement-breakpoint
ALTER TABLE `payments` ADD `prompt_expires_at` integer;--> statement-breakpoint
ALTER TABLE `payments` ADD `code_tries` integer;--> statement-breakpoint
CREATE INDEX `payments_by_purchase` ON `payments` (`purchase_key`,`user_id`) WHERE purchase_key is not null;--> statement-breakpoint
CREATE UNIQUE INDEX `payments_one_order` ON `payments` (`user_id`,`purchase_key`) WHERE purchase_key is not null and order_reference is not null;--> statement-breakpoint
CREATE INDEX `payments_by_payer` ON `payments` (`payer_phone`,`created_at`) WHERE payer_phone is not null;--> statement-breakpoint
CREATE INDEX `payments_to_forget_address` ON `payments` (`created_at`) WHERE address_hash is not null;--> statement-breakpoint
CREATE INDEX `payments_by_address` ON `payments` (`address_hash`,`created_at`) WHERE address_hash is not null;--> statement-breakpoint
CREATE INDEX `payments_to_check_by_prompt` ON `payments` (`prompt_number`,`next_check_at`) WHERE next_check_at is not null;--> statement-breakpoint
CREATE INDEX `payments_to_prune` ON `payments` (`user_id`,`charged_amount`,`created_at`) WHERE prompt_number is not null and charged_amount is null;--> statement-breakpoint
ALTER TABLE `order_totals` ADD `commission_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `orders` ADD `payer_phone` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `store_id` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `commission_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `orders` ADD `customer_name` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `resale_pesewas` integer;--> statement-breakpoint
CREATE INDEX `orders_by_payer` ON `orders` (`payer_phone`,`created_at`) WHERE payer_phone is not null;--> statement-breakpoint
CREATE INDEX `orders_by_store` ON `orders` (`store_id`,`created_at`) WHERE store_id is not null;