CREATE TABLE `__new_watches` (
	`watched` text NOT NULL,
	`lane` text NOT NULL,
	`kind` text NOT NULL,
	`subject` text NOT NULL,
	`expires_at` integer NOT NULL,
	PRIMARY KEY(`watched`, `kind`, `subject`)
);
--> statement-breakpoint
INSERT INTO `__new_watches`("watched", "lane", "kind", "subject", "expires_at") SELECT "watched", "lane", "kind", "subject", "expires_at" FROM `watches`;--> statement-breakpoint
DROP TABLE `watches`;--> statement-breakpoint
ALTER TABLE `__new_watches` RENAME TO `watches`;--> statement-breakpoint
CREATE INDEX `watches_by_expiry` ON `watches` (`expires_at`);