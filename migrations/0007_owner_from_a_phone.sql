ALTER TABLE `users` ADD `may_view_payments` integer DEFAULT false NOT NULL;--> statement-breakpoint
ALTER TABLE `users` ADD `approval_limit_pesewas` integer DEFAULT 0 NOT NULL;