import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { CommandError } from "../command";

export const HOST = "127.0.0.1";

/** Returns `wanted` if it is free, or any free port for 0. */
export async function freePort(wanted: number): Promise<number> {
  const server = createServer((socket) => socket.destroy()).listen(wanted, HOST);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "is already in use" : `cannot be opened (${error.code})`;
    throw new CommandError(`Port ${wanted} ${cause}. Choose another with --port.`);
  });
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
