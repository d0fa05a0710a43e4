import type { Command } from "../command";

/** Apart from `openTarget`, so that a command can list them without loading the domain. */
export const TARGET_FLAGS: Command["flags"] = {
  data: { placeholder: "DIR", help: "The stopped local shop in this folder (default .data)" },
  remote: { help: "The live shop, which was deployed from this folder" },
  "env-file": { placeholder: "FILE", help: "NAME=value settings that override the kept ones" },
};
