CREATE TABLE `api_keys` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`name` text NOT NULL,
	`ending` text NOT NULL,
	`created_at` integer NOT NULL,
	`last_used_at` integer,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_keys_by_user` ON `api_keys` (`user_id`,`name`);--> statement-breakpoint
CREATE TABLE `chat_link_codes` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `chat_link_codes_user_id_unique` ON `chat_link_codes` (`user_id`);--> statement-breakpoint
CREATE TABLE `chat_links` (
	`chat_id` integer PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`name` text NOT NULL,
	`is_blocked` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `chat_links_user_id_unique` ON `chat_links` (`user_id`);--> statement-breakpoint
CREATE TABLE `password_resets` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `password_resets_by_user` ON `password_resets` (`user_id`,`expires_at`);--> statement-breakpoint
CREATE TABLE `recovery_codes` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `second_steps`(`user_id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `recovery_codes_by_user` ON `recovery_codes` (`user_id`);--> statement-breakpoint
CREATE TABLE `second_steps` (
	`user_id` text PRIMARY KEY NOT NULL,
	`sealed_secret` text NOT NULL,
	`set_up_session_id` text,
	`last_period` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`device` text DEFAULT 'Unknown device' NOT NULL,
	`created_at` integer NOT NULL,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `sessions_by_user` ON `sessions` (`user_id`);--> statement-breakpoint
CREATE INDEX `sessions_by_expiry` ON `sessions` (`expires_at`);--> statement-breakpoint
CREATE TABLE `sign_in_failures` (
	`phone` text PRIMARY KEY NOT NULL,
	`count` integer NOT NULL,
	`failed_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `users` (
	`id` text PRIMARY KEY NOT NULL,
	`username` text NOT NULL,
	`email` text NOT NULL,
	`phone` text NOT NULL,
	`first_name` text DEFAULT '' NOT NULL,
	`last_name` text DEFAULT '' NOT NULL,
	`password_hash` text NOT NULL,
	`level` text DEFAULT 'Customer' NOT NULL,
	`status` text DEFAULT 'Active' NOT NULL,
	`is_orders_only` integer DEFAULT false NOT NULL,
	`balance_pesewas` integer DEFAULT 0 NOT NULL,
	`created_at` integer NOT NULL,
	CONSTRAINT "users_balance" CHECK("users"."balance_pesewas" >= 0),
	CONSTRAINT "users_level" CHECK("users"."level" in ('Customer', 'Agent', 'SuperAgent', 'Admin')),
	CONSTRAINT "users_status" CHECK("users"."status" in ('Active', 'Banned'))
);
--> statement-breakpoint
CREATE UNIQUE INDEX `users_username_unique` ON `users` (`username`);--> statement-breakpoint
CREATE UNIQUE INDEX `users_email_unique` ON `users` (`email`);--> statement-breakpoint
CREATE UNIQUE INDEX `users_phone_unique` ON `users` (`phone`);--> statement-breakpoint
CREATE INDEX `users_by_time` ON `users` (`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `users_by_level` ON `users` (`level`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `users_by_status` ON `users` (`status`,`created_at`,`id`);--> statement-breakpoint
CREATE TABLE `support_messages` (
	`id` text PRIMARY KEY NOT NULL,
	`chat_id` integer NOT NULL,
	`sealed` text NOT NULL,
	`is_answered` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `support_messages_by_chat` ON `support_messages` (`chat_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `support_messages_by_time` ON `support_messages` (`created_at`);--> statement-breakpoint
CREATE TABLE `alert_turns` (
	`admin_id` text PRIMARY KEY NOT NULL,
	`ends_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `alerts` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`admin_id` text NOT NULL,
	`kind` text NOT NULL,
	`subject` text NOT NULL,
	`cause` text DEFAULT '' NOT NULL,
	`actor_id` text,
	`version` integer DEFAULT 1 NOT NULL,
	`shown_version` integer DEFAULT 0 NOT NULL,
	`is_settled` integer DEFAULT false NOT NULL,
	`chat_id` integer,
	`message_id` integer,
	`sent_at` integer,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`admin_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `alerts_once` ON `alerts` (`subject`,`cause`,`kind`,`admin_id`) WHERE is_settled = 0;--> statement-breakpoint
CREATE INDEX `alerts_behind` ON `alerts` (`admin_id`) WHERE version > shown_version;--> statement-breakpoint
CREATE INDEX `alerts_by_message` ON `alerts` (`chat_id`,`message_id`);--> statement-breakpoint
CREATE INDEX `alerts_by_sending` ON `alerts` (`chat_id`,`sent_at`);--> statement-breakpoint
CREATE INDEX `alerts_by_time` ON `alerts` (`created_at`);--> statement-breakpoint
CREATE TABLE `muted_alerts` (
	`admin_id` text NOT NULL,
	`kind` text NOT NULL,
	PRIMARY KEY(`admin_id`, `kind`),
	FOREIGN KEY (`admin_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `audit_log` (
	`id` integer PRIMARY KEY NOT NULL,
	`actor_id` text,
	`user_id` text,
	`deed` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `audit_by_time` ON `audit_log` (`created_at`);--> statement-breakpoint
CREATE INDEX `audit_by_actor` ON `audit_log` (`actor_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `audit_by_user` ON `audit_log` (`user_id`,`created_at`);--> statement-breakpoint
CREATE TABLE `batch_failures` (
	`batch_reference` text NOT NULL,
	`order_reference` text NOT NULL,
	`redelivered_in` text,
	`reason` text NOT NULL,
	`actor_id` text NOT NULL,
	PRIMARY KEY(`batch_reference`, `order_reference`),
	FOREIGN KEY (`batch_reference`) REFERENCES `batches`(`reference`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`redelivered_in`) REFERENCES `batches`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `batch_orders` (
	`batch_reference` text NOT NULL,
	`order_reference` text NOT NULL,
	PRIMARY KEY(`batch_reference`, `order_reference`),
	FOREIGN KEY (`batch_reference`) REFERENCES `batches`(`reference`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `batches` (
	`id` integer PRIMARY KEY NOT NULL,
	`reference` text NOT NULL,
	`network` text NOT NULL,
	`size` integer NOT NULL,
	`taken_by` text NOT NULL,
	`redelivery_of` text,
	`closed_at` integer,
	`is_released` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`taken_by`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `batches_reference_unique` ON `batches` (`reference`);--> statement-breakpoint
CREATE INDEX `batches_by_time` ON `batches` (`created_at`);--> statement-breakpoint
CREATE INDEX `batches_open` ON `batches` (`created_at`) WHERE closed_at is null;--> statement-breakpoint
CREATE TABLE `packages` (
	`id` text PRIMARY KEY NOT NULL,
	`product_id` text NOT NULL,
	`position` integer NOT NULL,
	`offer` text NOT NULL,
	`size_mb` integer,
	`price_customer_pesewas` integer NOT NULL,
	`price_agent_pesewas` integer NOT NULL,
	`price_super_agent_pesewas` integer NOT NULL,
	`cost_pesewas` integer NOT NULL,
	`is_on_sale` integer DEFAULT true NOT NULL,
	FOREIGN KEY (`product_id`) REFERENCES `products`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "packages_prices" CHECK(min("packages"."price_customer_pesewas", "packages"."price_agent_pesewas", "packages"."price_super_agent_pesewas") > 0 and "packages"."cost_pesewas" >= 0)
);
--> statement-breakpoint
CREATE TABLE `product_images` (
	`id` text PRIMARY KEY NOT NULL,
	`content_type` text NOT NULL,
	`base64` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `products` (
	`id` text PRIMARY KEY NOT NULL,
	`network` text NOT NULL,
	`status` text NOT NULL,
	`note` text DEFAULT '' NOT NULL,
	`image_id` text,
	`revision` integer DEFAULT 1 NOT NULL,
	FOREIGN KEY (`image_id`) REFERENCES `product_images`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `products_network_unique` ON `products` (`network`);--> statement-breakpoint
CREATE TABLE `chat_drafts` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`lines` text NOT NULL,
	`total_pesewas` integer NOT NULL,
	`warnings` text NOT NULL,
	`note` text NOT NULL,
	`version` integer NOT NULL,
	`state` text NOT NULL,
	`payment_reference` text,
	`lot` text,
	`chat_id` integer,
	`message_id` integer,
	`is_end_told` integer DEFAULT false NOT NULL,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `chat_drafts_by_expiry` ON `chat_drafts` (`expires_at`);--> statement-breakpoint
CREATE TABLE `concerns` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`cause` text NOT NULL,
	`subject` text NOT NULL,
	`detail` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `concerns_once` ON `concerns` (`subject`,`cause`);--> statement-breakpoint
CREATE INDEX `concerns_by_cause` ON `concerns` (`cause`,`created_at`);--> statement-breakpoint
CREATE TABLE `attempt_replies` (
	`attempt_reference` text NOT NULL,
	`number` integer NOT NULL,
	`source` text NOT NULL,
	`outcome` text NOT NULL,
	`reply` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`attempt_reference`, `number`),
	FOREIGN KEY (`attempt_reference`) REFERENCES `attempts`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `attempts` (
	`reference` text PRIMARY KEY NOT NULL,
	`order_reference` text NOT NULL,
	`number` integer NOT NULL,
	`supplier` text NOT NULL,
	`state` text NOT NULL,
	`sends` integer NOT NULL,
	`sent_at` integer NOT NULL,
	`last_reply_number` integer NOT NULL,
	`long_wait_event` integer,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `attempts_once` ON `attempts` (`order_reference`,`number`);--> statement-breakpoint
CREATE TABLE `network_routes` (
	`network` text PRIMARY KEY NOT NULL,
	`supplier` text,
	`is_paused` integer DEFAULT false NOT NULL,
	`refused_buyers` text DEFAULT '[]' NOT NULL
);
--> statement-breakpoint
CREATE TABLE `order_routes` (
	`order_reference` text PRIMARY KEY NOT NULL,
	`supplier` text,
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `supplier_holds` (
	`supplier` text PRIMARY KEY NOT NULL,
	`needed_pesewas` integer,
	`resumed_at_pesewas` integer,
	`rest_until` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE `sms_sends` (
	`key` text PRIMARY KEY NOT NULL,
	`job_id` integer NOT NULL,
	`state` text NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `sms_sends_by_time` ON `sms_sends` (`created_at`);--> statement-breakpoint
CREATE TABLE `momo_claims` (
	`user_id` text NOT NULL,
	`payment_key` text NOT NULL,
	`amount_pesewas` integer NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`user_id`, `payment_key`, `amount_pesewas`),
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `momo_days` (
	`day` text PRIMARY KEY NOT NULL,
	`credited_pesewas` integer NOT NULL,
	`ceiling_pesewas` integer NOT NULL,
	CONSTRAINT "momo_days_ceiling" CHECK("momo_days"."credited_pesewas" <= "momo_days"."ceiling_pesewas")
);
--> statement-breakpoint
CREATE TABLE `momo_links` (
	`account` text NOT NULL,
	`number` integer NOT NULL,
	`kind` text NOT NULL,
	`message_id` integer,
	`balance_pesewas` integer NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`account`, `number`),
	FOREIGN KEY (`message_id`) REFERENCES `momo_messages`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `momo_links_message_id_unique` ON `momo_links` (`message_id`);--> statement-breakpoint
CREATE TABLE `momo_messages` (
	`id` integer PRIMARY KEY NOT NULL,
	`fingerprint` text NOT NULL,
	`sender` text NOT NULL,
	`text` text NOT NULL,
	`account` text,
	`kind` text NOT NULL,
	`amount_pesewas` integer,
	`change_pesewas` integer,
	`balance_pesewas` integer,
	`transaction_id` text,
	`payment_key` text,
	`codes` text NOT NULL,
	`payer_name` text,
	`payer_phone` text,
	`trust` text NOT NULL,
	`reason` text,
	`is_due` integer NOT NULL,
	`sent_at` integer NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `momo_messages_fingerprint_unique` ON `momo_messages` (`fingerprint`);--> statement-breakpoint
CREATE INDEX `momo_messages_by_time` ON `momo_messages` (`created_at`);--> statement-breakpoint
CREATE INDEX `momo_messages_by_payment` ON `momo_messages` (`payment_key`);--> statement-breakpoint
CREATE INDEX `momo_messages_by_trust` ON `momo_messages` (`account`,`trust`,`created_at`);--> statement-breakpoint
CREATE INDEX `momo_messages_in_review` ON `momo_messages` (`created_at`) WHERE "momo_messages"."reason" is not null;--> statement-breakpoint
CREATE INDEX `momo_messages_due` ON `momo_messages` (`id`) WHERE "momo_messages"."is_due" = 1;--> statement-breakpoint
CREATE TABLE `momo_outcomes` (
	`message_id` integer PRIMARY KEY NOT NULL,
	`outcome` text NOT NULL,
	`top_up_reference` text,
	`actor_id` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`message_id`) REFERENCES `momo_messages`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`top_up_reference`) REFERENCES `top_ups`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `momo_outcomes_top_up_reference_unique` ON `momo_outcomes` (`top_up_reference`);--> statement-breakpoint
CREATE TABLE `afa_registrations` (
	`order_reference` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`location` text NOT NULL,
	`sealed` text,
	`masked_card` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `afa_to_erase` ON `afa_registrations` (`created_at`) WHERE sealed is not null;--> statement-breakpoint
CREATE TABLE `order_events` (
	`id` integer PRIMARY KEY NOT NULL,
	`order_reference` text NOT NULL,
	`user_id` text NOT NULL,
	`number` integer NOT NULL,
	`kind` text NOT NULL,
	`status` text NOT NULL,
	`note` text DEFAULT '' NOT NULL,
	`actor_id` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `order_events_once` ON `order_events` (`order_reference`,`number`);--> statement-breakpoint
CREATE INDEX `order_events_by_user` ON `order_events` (`user_id`);--> statement-breakpoint
CREATE TABLE `order_totals` (
	`scope` text NOT NULL,
	`period` text NOT NULL,
	`subject` text NOT NULL,
	`standing` text NOT NULL,
	`count` integer NOT NULL,
	`price_pesewas` integer NOT NULL,
	`cost_pesewas` integer NOT NULL,
	PRIMARY KEY(`scope`, `period`, `subject`, `standing`)
);
--> statement-breakpoint
CREATE TABLE `orders` (
	`id` integer PRIMARY KEY NOT NULL,
	`reference` text NOT NULL,
	`lot` text NOT NULL,
	`lot_size` integer NOT NULL,
	`user_id` text NOT NULL,
	`buyer_level` text DEFAULT 'Customer' NOT NULL,
	`network` text NOT NULL,
	`offer` text NOT NULL,
	`size_mb` integer,
	`receiver` text NOT NULL,
	`price_pesewas` integer NOT NULL,
	`cost_pesewas` integer NOT NULL,
	`status` text NOT NULL,
	`holder_kind` text,
	`holder_id` text,
	`reason` text DEFAULT '' NOT NULL,
	`is_refunded` integer DEFAULT false NOT NULL,
	`is_redelivering` integer DEFAULT false NOT NULL,
	`last_event_number` integer NOT NULL,
	`acted_at` integer,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "orders_price" CHECK("orders"."price_pesewas" > 0 and "orders"."cost_pesewas" >= 0),
	CONSTRAINT "orders_status" CHECK("orders"."status" in ('pending', 'processing', 'completed', 'rejected'))
);
--> statement-breakpoint
CREATE UNIQUE INDEX `orders_reference_unique` ON `orders` (`reference`);--> statement-breakpoint
CREATE INDEX `orders_by_time` ON `orders` (`created_at`);--> statement-breakpoint
CREATE INDEX `orders_by_lot` ON `orders` (`lot`);--> statement-breakpoint
CREATE INDEX `orders_unheld` ON `orders` (`lot`) WHERE holder_kind is null and status in ('pending', 'processing');--> statement-breakpoint
CREATE INDEX `orders_by_user` ON `orders` (`user_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `orders_by_status` ON `orders` (`status`,`created_at`);--> statement-breakpoint
CREATE INDEX `orders_by_network` ON `orders` (`network`,`created_at`);--> statement-breakpoint
CREATE INDEX `orders_by_receiver` ON `orders` (`receiver`,`created_at`);--> statement-breakpoint
CREATE INDEX `orders_uncompleted_by_user` ON `orders` (`status`,`user_id`,`created_at`) WHERE status != 'completed';--> statement-breakpoint
CREATE INDEX `orders_rejected_by_network` ON `orders` (`status`,`network`,`created_at`) WHERE status = 'rejected';--> statement-breakpoint
CREATE TABLE `jobs` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`lane` text NOT NULL,
	`kind` text NOT NULL,
	`subject` text NOT NULL,
	`sealed` text,
	`status` text DEFAULT 'waiting' NOT NULL,
	`run_at` integer NOT NULL,
	`takes` integer DEFAULT 0 NOT NULL,
	`failures` integer DEFAULT 0 NOT NULL,
	`problem` text DEFAULT '' NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `jobs_due` ON `jobs` (`status`,`lane`,`run_at`);--> statement-breakpoint
CREATE INDEX `jobs_in_trouble` ON `jobs` (`status`) WHERE "jobs"."problem" != '';--> statement-breakpoint
CREATE TABLE `watches` (
	`watched` text PRIMARY KEY NOT NULL,
	`lane` text NOT NULL,
	`kind` text NOT NULL,
	`subject` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `watches_by_expiry` ON `watches` (`expires_at`);--> statement-breakpoint
CREATE TABLE `payment_checks` (
	`user_id` text PRIMARY KEY NOT NULL,
	`minute` integer NOT NULL,
	`count` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `payment_events` (
	`id` integer PRIMARY KEY NOT NULL,
	`payment_reference` text NOT NULL,
	`key` text NOT NULL,
	`detail` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`payment_reference`) REFERENCES `payments`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `payment_events_once` ON `payment_events` (`payment_reference`,`key`);--> statement-breakpoint
CREATE TABLE `payments` (
	`id` integer PRIMARY KEY NOT NULL,
	`reference` text NOT NULL,
	`user_id` text NOT NULL,
	`key` text NOT NULL,
	`fingerprint` text NOT NULL,
	`purpose` text NOT NULL,
	`description` text NOT NULL,
	`line` text,
	`price_pesewas` integer NOT NULL,
	`fee_pesewas` integer NOT NULL,
	`authorization_url` text NOT NULL,
	`access_code` text NOT NULL,
	`status` text NOT NULL,
	`progress` text DEFAULT 'unpaid' NOT NULL,
	`next_check_at` integer,
	`charged_amount` integer,
	`charged_currency` text,
	`credited_pesewas` integer DEFAULT 0 NOT NULL,
	`kept_fee_pesewas` integer DEFAULT 0 NOT NULL,
	`order_reference` text,
	`problem` text DEFAULT '' NOT NULL,
	`taken_back_pesewas` integer DEFAULT 0 NOT NULL,
	`lost_pesewas` integer DEFAULT 0 NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "payments_price" CHECK("payments"."price_pesewas" > 0 and "payments"."fee_pesewas" >= 0),
	CONSTRAINT "payments_status" CHECK("payments"."status" in ('open', 'paid', 'mismatch', 'returned', 'reversed'))
);
--> statement-breakpoint
CREATE UNIQUE INDEX `payments_reference_unique` ON `payments` (`reference`);--> statement-breakpoint
CREATE UNIQUE INDEX `payments_once` ON `payments` (`user_id`,`key`);--> statement-breakpoint
CREATE INDEX `payments_by_time` ON `payments` (`created_at`);--> statement-breakpoint
CREATE INDEX `payments_by_status` ON `payments` (`status`,`created_at`);--> statement-breakpoint
CREATE INDEX `payments_by_user` ON `payments` (`user_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `payments_to_check` ON `payments` (`next_check_at`) WHERE next_check_at is not null;--> statement-breakpoint
CREATE INDEX `payments_to_erase` ON `payments` (`created_at`) WHERE line is not null;--> statement-breakpoint
CREATE TABLE `problem_notes` (
	`order_reference` text NOT NULL,
	`number` integer NOT NULL,
	`kind` text NOT NULL,
	`text` text NOT NULL,
	`author_id` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`order_reference`, `number`),
	FOREIGN KEY (`order_reference`) REFERENCES `problems`(`order_reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `problems` (
	`id` text PRIMARY KEY NOT NULL,
	`order_reference` text NOT NULL,
	`user_id` text NOT NULL,
	`status` text NOT NULL,
	`complaint` text NOT NULL,
	`is_answered` integer NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "problems_status" CHECK("problems"."status" in ('open', 'closed', 'refunded'))
);
--> statement-breakpoint
CREATE UNIQUE INDEX `problems_order_reference_unique` ON `problems` (`order_reference`);--> statement-breakpoint
CREATE INDEX `problems_by_status` ON `problems` (`status`,`created_at`,`id`);--> statement-breakpoint
CREATE INDEX `problems_by_user` ON `problems` (`user_id`,`status`);--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `conversations` (
	`chat_id` integer PRIMARY KEY NOT NULL,
	`state` text NOT NULL,
	`expires_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `conversations_by_expiry` ON `conversations` (`expires_at`);--> statement-breakpoint
CREATE TABLE `seen_updates` (
	`id` integer PRIMARY KEY NOT NULL,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `seen_updates_by_time` ON `seen_updates` (`created_at`);--> statement-breakpoint
CREATE TABLE `spent_payments` (
	`key` text PRIMARY KEY NOT NULL,
	`top_up_reference` text NOT NULL,
	FOREIGN KEY (`top_up_reference`) REFERENCES `top_ups`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `top_up_codes` (
	`code` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`is_used` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `top_up_codes_one_open` ON `top_up_codes` (`user_id`) WHERE "top_up_codes"."is_used" = 0;--> statement-breakpoint
CREATE TABLE `top_up_outcomes` (
	`top_up_reference` text PRIMARY KEY NOT NULL,
	`status` text NOT NULL,
	`actor_id` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`top_up_reference`) REFERENCES `top_ups`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `top_up_outcomes_by_time` ON `top_up_outcomes` (`created_at`);--> statement-breakpoint
CREATE TABLE `top_ups` (
	`id` integer PRIMARY KEY NOT NULL,
	`reference` text NOT NULL,
	`user_id` text NOT NULL,
	`amount_pesewas` integer NOT NULL,
	`transaction_id` text DEFAULT '' NOT NULL,
	`payment_key` text,
	`status` text NOT NULL,
	`reason` text DEFAULT '' NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "top_ups_amount" CHECK("top_ups"."amount_pesewas" > 0),
	CONSTRAINT "top_ups_status" CHECK("top_ups"."status" in ('pending', 'approved', 'declined'))
);
--> statement-breakpoint
CREATE UNIQUE INDEX `top_ups_reference_unique` ON `top_ups` (`reference`);--> statement-breakpoint
CREATE INDEX `top_ups_by_time` ON `top_ups` (`created_at`);--> statement-breakpoint
CREATE INDEX `top_ups_by_user` ON `top_ups` (`user_id`,`created_at`);--> statement-breakpoint
CREATE INDEX `top_ups_by_status` ON `top_ups` (`status`,`created_at`);--> statement-breakpoint
CREATE INDEX `top_ups_by_payment` ON `top_ups` (`payment_key`) WHERE "top_ups"."payment_key" is not null;--> statement-breakpoint
CREATE TABLE `command_keys` (
	`scope` text NOT NULL,
	`key` text NOT NULL,
	`fingerprint` text NOT NULL,
	`receipt` text NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`scope`, `key`)
);
--> statement-breakpoint
CREATE TABLE `transfer_totals` (
	`period` text NOT NULL,
	`kind` text NOT NULL,
	`count` integer NOT NULL,
	`amount_pesewas` integer NOT NULL,
	PRIMARY KEY(`period`, `kind`)
);
--> statement-breakpoint
CREATE TABLE `transfers` (
	`id` integer PRIMARY KEY NOT NULL,
	`kind` text NOT NULL,
	`cause` text NOT NULL,
	`user_id` text NOT NULL,
	`from_account` text NOT NULL,
	`to_account` text NOT NULL,
	`amount_pesewas` integer NOT NULL,
	`balance_after_pesewas` integer NOT NULL,
	`memo` text NOT NULL,
	`actor_id` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "transfers_amount" CHECK(typeof("transfers"."amount_pesewas") = 'integer' and "transfers"."amount_pesewas" > 0),
	CONSTRAINT "transfers_balance" CHECK("transfers"."balance_after_pesewas" >= 0)
);
--> statement-breakpoint
CREATE UNIQUE INDEX `transfers_once` ON `transfers` (`kind`,`cause`);--> statement-breakpoint
CREATE INDEX `transfers_by_time` ON `transfers` (`created_at`);--> statement-breakpoint
CREATE INDEX `transfers_by_user` ON `transfers` (`user_id`,`created_at`);