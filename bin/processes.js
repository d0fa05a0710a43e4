import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { constants } from "node:os";

/**
 * Turns every way of being stopped into an ordinary exit, whose hooks end the child processes.
 * Without this a hang-up, or ending npm alone, would leave the Workers runtime serving.
 * @returns {void}
 */
export function exitWithCaller() {
  for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
    process.on(signal, () => process.exit(128 + constants.signals[signal]));
  }
  const caller = callerIds();
  setInterval(() => callerIds() === caller || process.exit(128 + constants.signals.SIGHUP), 250).unref();
}

/**
 * Runs a program that ends when this process does.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnOptions} options
 * @param {(text: string) => void} [onStdout] Gets the standard output alone, as it comes.
 * @returns {Promise<{ok: boolean, output: string}>} `output` is empty when `stdio` is inherited.
 */
export function runProgram(program, args, options, onStdout) {
  return new Promise((resolve) => {
    const child = spawn(program, args, options);
    const end = () => child.kill();
    process.once("exit", end);
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text) => {
        output += text;
      });
    }
    if (onStdout) child.stdout?.on("data", onStdout);
    child.on("error", (error) => {
      output += error.message;
    });
    child.on("close", (code) => {
      process.off("exit", end);
      resolve({ ok: code === 0, output });
    });
  });
}

/** npm runs a script through a shell. Debian's outlives a killed npm, so its parent counts too. */
function callerIds() {
  if (!process.env.npm_lifecycle_event) return `${process.ppid}`;
  try {
    const shell = /^\d+ \((?:da|ba)?sh\) \S (\d+)/.exec(readFileSync(`/proc/${process.ppid}/stat`, "utf8"));
    return `${process.ppid} ${shell?.[1]}`;
  } catch {
    return `${process.ppid}`;
  }
}
