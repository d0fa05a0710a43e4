ALTER TABLE `orders` ADD `reversed_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `payment_events` ADD `number` integer;--> statement-breakpoint
ALTER TABLE `payment_events` ADD `report` text;--> statement-breakpoint
CREATE UNIQUE INDEX `payment_events_in_turn` ON `payment_events` (`payment_reference`,`number`);--> statement-breakpoint
ALTER TABLE `payments` ADD `is_unanswered` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `payments` ADD `uncredited_amount` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
CREATE INDEX `payments_by_order` ON `payments` (`order_reference`) WHERE order_reference is not null;