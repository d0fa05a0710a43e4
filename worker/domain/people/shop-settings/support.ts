import { formatPhone } from "#values/phone";
import type { ShopInfo } from "./shop-info";

export interface SupportEntry {
  kind: "chat" | "email" | "channel" | "call";
  label: string;
  href: string;
  /** Where it leads, for someone whose device cannot follow the link. */
  detail: string;
}

/** The ways to contact the shop. Chat and channel fall back on Telegram, and unset entries are left out. */
export function supportEntries(info: ShopInfo, botUrl = ""): SupportEntry[] {
  const { supportEmail: email, supportPhone: phone, telegramChannel } = info;
  const chat = info.supportChatUrl || botUrl;
  const channel = info.supportChannelUrl || (telegramChannel && `https://t.me/${telegramChannel.slice(1)}`);
  const entries: (SupportEntry | "")[] = [
    chat && { kind: "chat", label: "Chat with admin", href: chat, detail: new URL(chat).hostname },
    email && { kind: "email", label: "E-mail admin", href: mailto(email), detail: email },
    channel && {
      kind: "channel",
      label: "Join our channel",
      href: channel,
      detail: new URL(channel).hostname,
    },
    phone && {
      kind: "call",
      label: "Call us",
      href: `tel:+233${phone.slice(1)}`,
      detail: formatPhone(phone),
    },
  ];
  return entries.filter((entry) => entry !== "");
}

function mailto(email: string): string {
  return `mailto:${email.split("@").map(encodeURIComponent).join("@")}`;
}
