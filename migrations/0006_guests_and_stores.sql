CREATE TABLE `store_links` (
	`slug` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`released_at` integer,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `store_links_by_store` ON `store_links` (`user_id`);--> statement-breakpoint
CREATE TABLE `stores` (
	`user_id` text PRIMARY KEY NOT NULL,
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
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `stores_slug_unique` ON `stores` (`slug`);--> statement-breakpoint
CREATE INDEX `stores_by_time` ON `stores` (`created_at`,`user_id`);--> statement-breakpoint
ALTER TABLE `order_totals` ADD `commission_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `orders` ADD `payer_phone` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `store_id` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `commission_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `orders` ADD `customer_name` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `resale_pesewas` integer;--> statement-breakpoint
CREATE INDEX `orders_by_payer` ON `orders` (`payer_phone`,`created_at`) WHERE payer_phone is not null;