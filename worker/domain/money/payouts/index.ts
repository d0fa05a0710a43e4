// Paying agents' earnings out to mobile money.

export {
  type GatewayTransfer,
  type MobileMoneyAccount,
  type SendAnswer,
  type SentTransfer,
  type TransferGateway,
  type TransferRefusal,
  type TransferStatus,
  transferPort,
} from "./port";
