import { existsSync } from "node:fs";
import { type Command, type Flags, UsageError } from "../command";
import { LIVE_FOLDER } from "./live-folder";

/** Not in the file of `withTarget`, so that a command can list its flags without loading the domain. */
export const TARGET_FLAGS: Command["flags"] = {
  data: { placeholder: "DIR", help: "The stopped local shop in this folder (default .data)" },
  remote: { help: "The live shop, which was deployed from this folder" },
  "env-file": { placeholder: "FILE", help: "NAME=value settings that override the kept ones" },
};

/** Once a live shop is deployed there is no default, so that nobody backs up the demo by mistake. */
export function requireOneShop({ remote, data }: Flags): void {
  if (remote && data) throw new UsageError("Give either --data or --remote, not both.");
  if (!remote && !data && existsSync(LIVE_FOLDER))
    throw new UsageError("Add --remote for the live shop, or --data .data for the one on this computer.");
}
