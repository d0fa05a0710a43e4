CREATE TABLE `bundle_charges` (
	`supplier` text NOT NULL,
	`network` text NOT NULL,
	`offer` text NOT NULL,
	`is_credible` integer NOT NULL,
	`charge_pesewas` integer NOT NULL,
	`cost_pesewas` integer NOT NULL,
	`has_lost` integer NOT NULL,
	`is_dismissed` integer DEFAULT false NOT NULL,
	PRIMARY KEY(`supplier`, `network`, `offer`, `is_credible`)
);
--> statement-breakpoint
CREATE TABLE `delivery_times` (
	`network` text PRIMARY KEY NOT NULL,
	`is_by_hand` integer NOT NULL,
	`usual_minutes` integer,
	`is_delayed` integer NOT NULL,
	`stopped_at` integer,
	`resumed_at` integer
);
--> statement-breakpoint
CREATE TABLE `order_refusals` (
	`order_reference` text NOT NULL,
	`supplier` text NOT NULL,
	`times` integer NOT NULL,
	`retry_at` integer,
	PRIMARY KEY(`order_reference`, `supplier`),
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE TABLE `supplier_outages` (
	`supplier` text NOT NULL,
	`scope` text NOT NULL,
	`state` text NOT NULL,
	`started_at` integer NOT NULL,
	`changed_at` integer NOT NULL,
	`relapses` integer NOT NULL,
	`is_flapping` integer NOT NULL,
	`is_answering` integer NOT NULL,
	`is_announced` integer NOT NULL,
	`trial_reference` text,
	`reply` text NOT NULL,
	`version` integer NOT NULL,
	PRIMARY KEY(`supplier`, `scope`)
);
--> statement-breakpoint
CREATE TABLE `supplier_balance_days` (
	`supplier` text NOT NULL,
	`day` text NOT NULL,
	`opening_pesewas` integer NOT NULL,
	`opened_at` integer NOT NULL,
	`closing_pesewas` integer NOT NULL,
	`closed_at` integer NOT NULL,
	`spent_pesewas` integer NOT NULL,
	`added_pesewas` integer NOT NULL,
	`margin_pesewas` integer NOT NULL,
	`closing_margin_pesewas` integer NOT NULL,
	`closing_spend_pesewas` integer NOT NULL,
	PRIMARY KEY(`supplier`, `day`)
);
--> statement-breakpoint
CREATE TABLE `supplier_totals` (
	`supplier` text NOT NULL,
	`day` text NOT NULL,
	`delivered` integer NOT NULL,
	`failed` integer NOT NULL,
	`open` integer NOT NULL,
	`unknown` integer NOT NULL,
	`charged_pesewas` integer NOT NULL,
	`estimated_pesewas` integer NOT NULL,
	`unknown_pesewas` integer NOT NULL,
	`timed` integer NOT NULL,
	`prompt` integer NOT NULL,
	`delivery_ms` integer NOT NULL,
	PRIMARY KEY(`supplier`, `day`)
);
--> statement-breakpoint
CREATE TABLE `checked_numbers` (
	`receiver` text NOT NULL,
	`supplier` text NOT NULL,
	`is_listed` integer,
	`answered_at` integer,
	`asked_at` integer NOT NULL,
	`is_awaited` integer DEFAULT false NOT NULL,
	PRIMARY KEY(`receiver`, `supplier`)
);
--> statement-breakpoint
CREATE INDEX `checked_numbers_by_time` ON `checked_numbers` (`asked_at`);--> statement-breakpoint
CREATE TABLE `number_check_calls` (
	`reservation` text NOT NULL,
	`place` integer NOT NULL,
	`supplier` text NOT NULL,
	`buyer_id` text NOT NULL,
	`rest_until` integer,
	`created_at` integer NOT NULL,
	PRIMARY KEY(`reservation`, `place`)
);
--> statement-breakpoint
CREATE TABLE `package_lists` (
	`supplier` text PRIMARY KEY NOT NULL,
	`account` text NOT NULL,
	`read_at` integer,
	`tried_at` integer NOT NULL
);
--> statement-breakpoint
CREATE TABLE `supplier_packages` (
	`supplier` text NOT NULL,
	`network` text NOT NULL,
	`size_mb` integer NOT NULL,
	`price_pesewas` integer NOT NULL,
	PRIMARY KEY(`supplier`, `network`, `size_mb`)
);
--> statement-breakpoint
CREATE TABLE `restore_searches` (
	`order_reference` text NOT NULL,
	`supplier` text NOT NULL,
	`next_number` integer NOT NULL,
	`last_number` integer NOT NULL,
	PRIMARY KEY(`order_reference`, `supplier`),
	FOREIGN KEY (`order_reference`) REFERENCES `orders`(`reference`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
ALTER TABLE `attempts` ADD `excused_sends` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `attempts` ADD `supplier_reference` text;--> statement-breakpoint
ALTER TABLE `attempts` ADD `charge_pesewas` integer;--> statement-breakpoint
ALTER TABLE `attempts` ADD `counted_as` text;--> statement-breakpoint
ALTER TABLE `attempts` ADD `account` text;--> statement-breakpoint
ALTER TABLE `attempts` ADD `send_result` text;--> statement-breakpoint
ALTER TABLE `attempts` ADD `is_resend_barred` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX `attempts_unknown` ON `attempts` (`supplier`,`created_at`) WHERE state = 'unknown';--> statement-breakpoint
CREATE INDEX `attempts_by_foreign_reference` ON `attempts` (`supplier_reference`) WHERE instr(supplier_reference, reference) = 0;--> statement-breakpoint
ALTER TABLE `network_routes` ADD `backups` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `orders` ADD `expected_cost_pesewas` integer;--> statement-breakpoint
ALTER TABLE `orders` ADD `supplier` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `supplier_reference` text;--> statement-breakpoint
CREATE INDEX `orders_ended_by_supplier` ON `orders` (`supplier`,`status`,`network`,`created_at`) WHERE status = 'completed' or status = 'rejected';--> statement-breakpoint
UPDATE `orders` SET `supplier` = (SELECT `supplier` FROM `attempts` WHERE `attempts`.`reference` = `orders`.`holder_id`)
WHERE `holder_kind` = 'supplier';
--> statement-breakpoint
UPDATE `attempts` SET `counted_as` = CASE
  WHEN `state` = 'delivered' THEN 'delivered'
  WHEN `state` NOT IN ('accepted', 'unknown') THEN 'failed'
  WHEN EXISTS (SELECT 1 FROM `orders` WHERE `orders`.`reference` = `attempts`.`order_reference`
    AND `status` = 'completed' AND `holder_id` = `attempts`.`reference`) THEN 'delivered'
  WHEN `state` = 'accepted' THEN 'open'
  ELSE 'unknown' END
WHERE `state` != 'put_off';
--> statement-breakpoint
INSERT INTO `supplier_totals` (`supplier`, `day`, `delivered`, `failed`, `open`, `unknown`,
  `charged_pesewas`, `estimated_pesewas`, `unknown_pesewas`, `timed`, `prompt`, `delivery_ms`)
SELECT `supplier`, `day`, sum(`counted_as` = 'delivered'), sum(`counted_as` = 'failed'),
  sum(`counted_as` = 'open'), sum(`counted_as` = 'unknown'),
  0, sum(iif(`counted_as` IN ('delivered', 'open'), `cost_pesewas`, 0)), sum(iif(`counted_as` = 'unknown', `cost_pesewas`, 0)),
  count(`took_ms`), coalesce(sum(`took_ms` <= 600000), 0), coalesce(sum(`took_ms`), 0)
FROM (
  SELECT `attempts`.`supplier`, date(`attempts`.`created_at` / 1000, 'unixepoch') AS `day`, `counted_as`, `cost_pesewas`,
    iif(`counted_as` = 'delivered' AND `status` = 'completed' AND `holder_id` = `attempts`.`reference`,
      max(0, `acted_at` - `attempts`.`created_at`), NULL) AS `took_ms`
  FROM `attempts` JOIN `orders` ON `orders`.`reference` = `attempts`.`order_reference` WHERE `counted_as` IS NOT NULL
) GROUP BY `supplier`, `day`;
--> statement-breakpoint
UPDATE `attempts` SET `is_resend_barred` = true
WHERE `state` = 'unknown' AND `supplier` = 'datamart' AND EXISTS (SELECT 1 FROM `attempt_replies`
  WHERE `attempt_reference` = `attempts`.`reference` AND `source` = 'resend' AND `outcome` = 'refused');
