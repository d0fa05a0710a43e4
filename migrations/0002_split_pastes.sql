CREATE TABLE `chat_texts` (
	`chat_id` integer NOT NULL,
	`message_id` integer NOT NULL,
	`author` text,
	`sent_at` integer NOT NULL,
	`length` integer NOT NULL,
	`sealed` text NOT NULL,
	`is_held` integer DEFAULT false NOT NULL,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`chat_id`, `message_id`)
);
--> statement-breakpoint
CREATE INDEX `chat_texts_by_time` ON `chat_texts` (`created_at`);--> statement-breakpoint
ALTER TABLE `chat_drafts` ADD `remarks` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `chat_drafts` ADD `source_message_id` integer;