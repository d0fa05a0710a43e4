import { exports } from "cloudflare:workers";
import { expect, onTestFinished } from "vitest";
import type { Area, LiveMessage } from "#values/live";

/** Opens a real socket to `/api/live`. It needs a shop opened with `objects: true`. With an area it is a page's. */
export async function listen({ token }: { token: string }, area?: Area) {
  const response = await exports.default.fetch(`https://shop.test/api/live${area ? `?area=${area}` : ""}`, {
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
  const topics = () => heard.messages.flatMap(({ data }) => data.topics);
  return Object.assign(heard, {
    hears,
    topics,
    hearsOf: (topic: string) => expect.poll(topics, { timeout: 15_000 }).toContain(topic),
    watch: (subject: string) => socket.send(subject),
  });
}
