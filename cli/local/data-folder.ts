import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CommandError } from "../command";
import { fileProblem, writePrivateFile } from "../files";

export interface DataFolder {
  /** Where the runtime keeps the database and the Durable Objects. */
  stateDir: string;
  dataKey: string;
  release(): void;
}

/** Creates the folder if needed, and locks it against a second shop until `release`. */
export async function openDataFolder(dir: string): Promise<DataFolder> {
  try {
    mkdirSync(dir, { recursive: true, mode: 0o700 });
    const release = await lock(dir);
    return { stateDir: join(dir, "state"), dataKey: readOrCreateDataKey(join(dir, "data-key")), release };
  } catch (error) {
    if (error instanceof CommandError) throw error;
    throw new CommandError(`Cannot keep data in ${dir}: ${fileProblem(error)}.`);
  }
}

/** The lock is a listening socket, which unlike a file does not outlive a killed process. */
async function lock(dir: string): Promise<() => void> {
  const name = `cedi-bundles-${createHash("sha256").update(realpathSync(dir)).digest("hex").slice(0, 16)}`;
  const address = process.platform === "win32" ? `\\\\.\\pipe\\${name}` : join(tmpdir(), `${name}.sock`);

  const probe = connect(address);
  const isHeld = await once(probe, "connect").then(
    () => true,
    () => false,
  );
  probe.destroy();
  if (isHeld) throw new CommandError(`A shop is already running on ${dir}. Stop it, or use another --data.`);

  if (process.platform !== "win32") rmSync(address, { force: true });
  const server = createServer((socket) => socket.destroy());
  await once(server.listen(address).unref(), "listening");
  function release(): void {
    process.off("exit", release);
    server.close();
  }
  process.once("exit", release);
  return release;
}

function readOrCreateDataKey(file: string): string {
  if (!existsSync(file)) writePrivateFile(file, randomBytes(32).toString("base64url"));
  return readFileSync(file, "utf8").trim();
}
