// What an admin is shown before deciding a payout.

export { type PayoutReview, reviewPayout } from "./review-payout";
