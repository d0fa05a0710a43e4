// Telling an agent of her store's sales in her chat: each sale once, and many in one message.

export {
  type Digest,
  digestGapMs,
  finishDigest,
  nextDigest,
  storeSalesChatJob,
  untoldSaleWrites,
} from "./digest";
export { isDigestOn, switchDigest } from "./switch";
