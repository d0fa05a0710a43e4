import type { Sheet } from "#domain/kernel";
import type { TopUp } from "#domain/money/top-ups";
import { balanceChange, type LedgerLine } from "#domain/money/wallet";
import type { User } from "#domain/people/accounts";
import type { Order } from "#domain/selling/orders";
import { levelLabel } from "#values/levels";
import { orderColumns } from "./own-exports";

export const orderSheet: Sheet<Order> = {
  name: "All orders",
  columns: [
    ...orderColumns,
    { header: "Cost (GHS)", kind: "cedis", value: (order) => order.costPesewas || null },
    { header: "Buyer", kind: "text", value: (order) => order.username },
  ],
};

export const topUpSheet: Sheet<TopUp> = {
  name: "Topups",
  columns: [
    { header: "Date", kind: "time", value: (topUp) => topUp.createdAt },
    { header: "Reference", kind: "text", value: (topUp) => topUp.reference },
    { header: "User", kind: "text", value: (topUp) => topUp.username },
    { header: "Phone", kind: "phone", value: (topUp) => topUp.userPhone },
    { header: "Amount (GHS)", kind: "cedis", value: (topUp) => topUp.amountPesewas },
    { header: "Status", kind: "text", value: (topUp) => topUp.status },
    { header: "Transaction id", kind: "text", value: (topUp) => topUp.transactionId },
    { header: "Reason", kind: "text", width: 40, value: (topUp) => topUp.reason },
  ],
};

export const userSheet: Sheet<User> = {
  name: "Users",
  columns: [
    { header: "Joined", kind: "time", value: (user) => user.createdAt },
    { header: "Username", kind: "text", value: (user) => user.username },
    { header: "First name", kind: "text", value: (user) => user.firstName },
    { header: "Last name", kind: "text", value: (user) => user.lastName },
    { header: "Phone", kind: "phone", value: (user) => user.phone },
    { header: "E-mail", kind: "text", width: 30, value: (user) => user.email },
    { header: "Level", kind: "text", value: levelLabel },
    { header: "Status", kind: "text", value: (user) => user.status },
    { header: "Balance (GHS)", kind: "cedis", value: (user) => user.balancePesewas },
  ],
};

export const ledgerSheet: Sheet<LedgerLine> = {
  name: "Ledger",
  columns: [
    { header: "Transfer", kind: "number", value: (line) => line.id },
    { header: "Date", kind: "time", value: (line) => line.createdAt },
    { header: "Kind", kind: "text", value: (line) => line.kind },
    { header: "Reference", kind: "text", value: (line) => line.cause },
    { header: "User", kind: "text", value: (line) => line.username },
    { header: "From", kind: "text", value: (line) => line.fromAccount },
    { header: "To", kind: "text", value: (line) => line.toAccount },
    { header: "Amount (GHS)", kind: "cedis", value: (line) => line.amountPesewas },
    { header: "Wallet change (GHS)", kind: "cedis", width: 20, value: balanceChange },
    { header: "Balance after (GHS)", kind: "cedis", width: 20, value: (line) => line.balanceAfterPesewas },
    { header: "Detail", kind: "text", width: 40, value: (line) => line.memo },
  ],
};
