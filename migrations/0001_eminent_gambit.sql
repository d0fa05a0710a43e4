CREATE TABLE `checkout_slots` (
	`user_id` text NOT NULL,
	`id` text NOT NULL,
	`expires_at` integer NOT NULL,
	PRIMARY KEY(`user_id`, `id`),
	FOREIGN KEY (`user_id`) REFERENCES `users`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
-- A checkout that bought its order has spent its idempotency key.
INSERT OR IGNORE INTO `command_keys` (`scope`, `key`, `fingerprint`, `receipt`, `created_at`)
SELECT `user_id`, `key`, `fingerprint`, json_object('lot', `order_reference`), `created_at`
FROM `payments` WHERE `order_reference` IS NOT NULL ORDER BY `id`;
