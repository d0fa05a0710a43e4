import { refundFailuresCommand } from "#domain/fulfilment/batches/refunds";
import { confirmDraftCommand } from "#domain/messaging/chat-orders/pay-draft";
import { creditPaymentCommand } from "#domain/money/momo/credit";
import { takeBackCommand } from "#domain/money/momo/reversals/take-back";
import { decideTopUpCommand } from "#domain/money/top-ups/decide-top-up";
import { declineManyCommand } from "#domain/money/top-ups/decline-many";
import { requestTopUpCommand } from "#domain/money/top-ups/request-top-up";
import { creditMismatchCommand } from "#domain/selling/checkout/credit-mismatch";
import { reversePaymentCommand } from "#domain/selling/checkout/reverse-payment";
import { settlePaymentCommand } from "#domain/selling/checkout/settle-payment";
import { cancelOrderCommand } from "#domain/selling/orders/cancel-order";
import { placeOrdersCommand } from "#domain/selling/orders/place-orders";
import { refundOrderCommand } from "#domain/selling/orders/refund-order";
import { rejectOrdersCommand } from "#domain/selling/orders/reject-orders";
import { assert } from "#values/assert";
import { adjustCommand } from "./adjust";
import type { WalletCommand } from "./command";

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
