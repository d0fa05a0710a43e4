ALTER TABLE `order_totals` ADD `commission_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `orders` ADD `payer_phone` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `store_id` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `commission_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `orders` ADD `customer_name` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `resale_pesewas` integer;--> statement-breakpoint
CREATE INDEX `orders_by_payer` ON `orders` (`payer_phone`,`created_at`) WHERE payer_phone is not null;