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
CREATE TABLE `chat_waits` (
	`chat` text PRIMARY KEY NOT NULL,
	`ends_at` integer NOT NULL,
	`last_turn_at` integer NOT NULL
);
--> statement-breakpoint
ALTER TABLE `alerts` ADD `shown_at` integer;--> statement-breakpoint
ALTER TABLE `jobs` ADD `single_key` text;--> statement-breakpoint
ALTER TABLE `jobs` ADD `runs_again` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE UNIQUE INDEX `jobs_single` ON `jobs` (`single_key`) WHERE single_key is not null;--> statement-breakpoint
CREATE INDEX `chat_drafts_open` ON `chat_drafts` (`user_id`) WHERE state = 'open';