CREATE TABLE `momo_reversal_outcomes` (
	`reversal_id` integer PRIMARY KEY NOT NULL,
	`outcome` text NOT NULL,
	`top_up_reference` text,
	`taken_back_pesewas` integer DEFAULT 0 NOT NULL,
	`lost_pesewas` integer DEFAULT 0 NOT NULL,
	`actor_id` text,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`reversal_id`) REFERENCES `momo_reversals`(`id`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`top_up_reference`) REFERENCES `top_ups`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `momo_reversal_outcomes_top_up_reference_unique` ON `momo_reversal_outcomes` (`top_up_reference`);--> statement-breakpoint
CREATE TABLE `momo_reversals` (
	`id` integer PRIMARY KEY NOT NULL,
	`account` text NOT NULL,
	`stage` text NOT NULL,
	`amount_pesewas` integer NOT NULL,
	`payer_phone` text,
	`payment_key` text,
	`sent_at` integer NOT NULL,
	FOREIGN KEY (`id`) REFERENCES `momo_messages`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `momo_reversals_by_time` ON `momo_reversals` (`sent_at`);--> statement-breakpoint
ALTER TABLE `momo_messages` ADD `fee_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `momo_messages` ADD `reversal_id` integer;--> statement-breakpoint
CREATE INDEX `momo_messages_by_reversal` ON `momo_messages` (`reversal_id`) WHERE "momo_messages"."reversal_id" is not null;