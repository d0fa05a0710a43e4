// Keys, which make a repeated request act once.

export { changeOnce } from "./change-once";
export {
  fingerprintOf,
  hasSpentKey,
  isKeySpent,
  isRepeat,
  type KeyedRequest,
  keyReused,
  keyWrites,
  parseKey,
  replay,
  requestKeyOf,
  type SpentKey,
  spentKeyRow,
  spentKeys,
} from "./keys";
export { pruneKeys } from "./prune-keys";
