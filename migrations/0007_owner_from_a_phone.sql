CREATE TABLE `sms_totals` (
	`day` text NOT NULL,
	`kind` text NOT NULL,
	`messages` integer NOT NULL,
	`parts` integer NOT NULL,
	PRIMARY KEY(`day`, `kind`)
);
--> statement-breakpoint
CREATE TABLE `debt_checks` (
	`user_id` text PRIMARY KEY NOT NULL,
	`debt_pesewas` integer NOT NULL,
	`expected_pesewas` integer NOT NULL,
	`balance_pesewas` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action,
	CONSTRAINT "debt_checks_not_overpaid" CHECK("debt_checks"."debt_pesewas" >= 0),
	CONSTRAINT "debt_checks_as_expected" CHECK("debt_checks"."debt_pesewas" = "debt_checks"."expected_pesewas"),
	CONSTRAINT "debt_checks_repaid_first" CHECK("debt_checks"."debt_pesewas" = 0 or "debt_checks"."balance_pesewas" = 0)
);
--> statement-breakpoint
ALTER TABLE `users` ADD `may_view_payments` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `approval_limit_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `wallet_debt_pesewas` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `is_buying_frozen` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX `users_in_debt` ON `users` (`created_at`,`id`) WHERE wallet_debt_pesewas > 0;--> statement-breakpoint
CREATE INDEX `transfers_of_debt_by_user` ON `transfers` (`user_id`,`created_at`) WHERE 'debt' in (from_account, to_account);