import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";

export const canAsk: boolean = Boolean(process.stdin.isTTY && process.stdout.isTTY);

/** Asks at the terminal. A `hidden` answer is not shown as it is typed or pasted. */
export async function ask(question: string, { hidden = false } = {}): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({
    input: process.stdin,
    output: hidden ? nowhere : process.stdout,
    terminal: true,
  });
  const leave = (): never => process.exit(130);
  lines.on("SIGINT", leave).on("close", leave);
  if (hidden) process.stdout.write(`${question}: `);
  const answer = await lines.question(`${question}: `);
  lines.off("close", leave).close();
  if (hidden) process.stdout.write(answer ? "(hidden)\n" : "\n");
  return answer.trim();
}
