CREATE TABLE `supplier_packages` (
	`supplier` text NOT NULL,
	`network` text NOT NULL,
	`size_mb` integer NOT NULL,
	`price_pesewas` integer NOT NULL,
	PRIMARY KEY(`supplier`, `network`, `size_mb`)
);
--> statement-breakpoint
ALTER TABLE `attempts` ADD `supplier_reference` text;--> statement-breakpoint
ALTER TABLE `attempts` ADD `charge_pesewas` integer;--> statement-breakpoint
CREATE INDEX `attempts_unknown` ON `attempts` (`supplier`,`created_at`) WHERE state = 'unknown';--> statement-breakpoint
CREATE INDEX `attempts_by_foreign_reference` ON `attempts` (`supplier_reference`) WHERE instr(supplier_reference, reference) = 0;--> statement-breakpoint
ALTER TABLE `network_routes` ADD `backups` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `orders` ADD `expected_cost_pesewas` integer;--> statement-breakpoint
ALTER TABLE `orders` ADD `supplier` text;--> statement-breakpoint
ALTER TABLE `orders` ADD `supplier_reference` text;--> statement-breakpoint
UPDATE `orders` SET `supplier` = (SELECT `supplier` FROM `attempts` WHERE `attempts`.`reference` = `orders`.`holder_id`)
WHERE `holder_kind` = 'supplier';
