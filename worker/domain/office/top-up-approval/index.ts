// Approving a top-up by hand, against all that the shop knows of the payment.

export { getTopUpEvidence, type TopUpEvidence } from "./approval-checks";
export { approveTopUp } from "./approve";
