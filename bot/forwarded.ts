import type { Message } from "grammy/types";

/** An id for the original author of a forwarded message. Undefined for a message that was not forwarded. */
export function authorOf(message: Message | undefined): string | undefined {
  const origin = message?.forward_origin;
  if (!origin) return undefined;
  if (origin.type === "hidden_user") return origin.sender_user_name;
  if (origin.type === "user") return String(origin.sender_user.id);
  return String((origin.type === "chat" ? origin.sender_chat : origin.chat).id);
}
