import { assert } from "#values/assert";
import { refundFailuresCommand } from "../batches/refunds";
import { confirmDraftCommand } from "../chat-orders/pay-draft";
import { creditPaymentCommand } from "../momo/credit";
import { takeBackCommand } from "../momo/reversals/take-back";
import { cancelOrderCommand } from "../orders/cancel-order";
import { placeOrdersCommand } from "../orders/place-orders";
import { refundOrderCommand } from "../orders/refund-order";
import { rejectOrdersCommand } from "../orders/reject-orders";
import { creditMismatchCommand } from "../payments/credit-mismatch";
import { reversePaymentCommand } from "../payments/reverse-payment";
import { settlePaymentCommand } from "../payments/settle-payment";
import { decideTopUpCommand } from "../top-ups/decide-top-up";
import { declineManyCommand } from "../top-ups/decline-many";
import { requestTopUpCommand } from "../top-ups/request-top-up";
import { adjustCommand } from "../wallet/adjust";
import type { WalletCommand } from "../wallet/command";

/** Everything that can happen to a wallet. */
const commands: WalletCommand[] = [
  adjustCommand,
  placeOrdersCommand,
  confirmDraftCommand,
  rejectOrdersCommand,
  cancelOrderCommand,
  refundOrderCommand,
  refundFailuresCommand,
  requestTopUpCommand,
  decideTopUpCommand,
  declineManyCommand,
  creditPaymentCommand,
  takeBackCommand,
  settlePaymentCommand,
  creditMismatchCommand,
  reversePaymentCommand,
];

export function commandOfKind(kind: string): WalletCommand {
  const command = commands.find((candidate) => candidate.kind === kind);
  assert(command, `the command ${kind} is in the table`);
  return command;
}
