CREATE TABLE `momo_codes` (
	`code` text NOT NULL,
	`message_id` integer NOT NULL,
	PRIMARY KEY(`code`, `message_id`),
	FOREIGN KEY (`code`) REFERENCES `top_up_codes`(`code`) ON UPDATE no action ON DELETE no action,
	FOREIGN KEY (`message_id`) REFERENCES `momo_messages`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `top_up_versions` (
	`user_id` text PRIMARY KEY NOT NULL,
	`version` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
ALTER TABLE `momo_messages` ADD `manual_reason` text;--> statement-breakpoint
ALTER TABLE `top_ups` ADD `asked_pesewas` integer;--> statement-breakpoint
CREATE INDEX `top_ups_pending_by_user` ON `top_ups` (`user_id`,`created_at`) WHERE "top_ups"."status" = 'pending';--> statement-breakpoint
INSERT INTO `momo_codes` (`code`, `message_id`)
SELECT DISTINCT c.`code`, m.`id` FROM `momo_messages` m, json_each(m.`codes`) j JOIN `top_up_codes` c ON c.`code` = j.value
WHERE m.`kind` = 'received';
