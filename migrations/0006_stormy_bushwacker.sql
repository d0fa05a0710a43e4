CREATE INDEX `batch_orders_by_order` ON `batch_orders` (`order_reference`);--> statement-breakpoint
CREATE INDEX `orders_rejected_by_reason` ON `orders` (`status`,`reason`,`created_at`) WHERE status = 'rejected';--> statement-breakpoint
CREATE INDEX `orders_refunded` ON `orders` (`status`,`is_refunded`,`created_at`) WHERE status = 'completed' and is_refunded = 1;--> statement-breakpoint
CREATE INDEX `orders_refunded_by_user` ON `orders` (`status`,`is_refunded`,`user_id`,`created_at`) WHERE status = 'completed' and is_refunded = 1;