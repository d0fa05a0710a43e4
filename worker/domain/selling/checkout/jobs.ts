// The payload of each is a payment's reference.
import { defineJob } from "#domain/kernel/outbox";

export const checkPaymentJob = defineJob("check_payment", { lane: "paystack" });
export const confirmPaymentJob = defineJob("confirm_payment", { lane: "paystack" });
export const checkRefundsJob = defineJob("check_refunds", { lane: "paystack" });
export const guestRefundJob = defineJob("guest_refund", { lane: "paystack", isSingle: true });
