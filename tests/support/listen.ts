import { exports } from "cloudflare:workers";
import { expect, onTestFinished } from "vitest";
import type { LiveMessage } from "#values/live";

/** Opens a real socket to `/api/live`. It needs a shop opened with `objects: true`. */
export async function listen({ token }: { token: string }) {
  const response = await exports.default.fetch("https://shop.test/api/live", {
    headers: { Upgrade: "websocket", Authorization: `Bearer ${token}` },
  });
  expect(response.status).toBe(101);
  const socket: WebSocket = response.webSocket;
  const heard = { messages: [] as LiveMessage[], closeCode: undefined as number | undefined };
  socket.addEventListener("message", ({ data }) => {
    heard.messages.push(JSON.parse(data));
  });
  socket.addEventListener("close", ({ code }) => {
    heard.closeCode = code;
  });
  socket.accept();
  onTestFinished(() => {
    if (heard.closeCode === undefined) socket.close();
  });

  /** Waits for an event whose data holds these fields. */
  const hears = (event: string, data: object) =>
    expect.poll(() => heard.messages).toContainEqual({ event, data: expect.objectContaining(data) });
  return Object.assign(heard, { hears });
}
