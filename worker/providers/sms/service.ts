import { z } from "zod";
import type { ServiceDescription } from "#domain/kernel";
import { type SmsGateway, smsPort } from "#domain/messaging/messages";
import { arkesel, checkArkeselKey } from "./arkesel";
import type { SmsAccount } from "./gateway";
import { mnotify } from "./mnotify";

const gateways = { mnotify, arkesel };

type SmsSettings = SmsAccount & { shopUrl: string; provider: keyof typeof gateways };

export const smsService: ServiceDescription<SmsSettings, SmsGateway> = {
  name: "sms",
  label: "SMS",
  purpose: "Texts buyers about their orders and top-ups.",
  port: smsPort,
  settings: {
    key: {
      name: "SMS_API_KEY",
      question: "The SMS gateway's key",
      label: "API key",
      help: "From your account at the gateway: a v1 key at mNotify, or a v2 key at Arkesel.",
    },
    url: { name: "SMS_API_URL" },
    provider: {
      name: "SMS_PROVIDER",
      label: "Gateway",
      choices: [
        ["mnotify", "mNotify"],
        ["arkesel", "Arkesel"],
      ],
      schema: z
        .string()
        .toLowerCase()
        .pipe(z.enum(Object.keys(gateways), "must be mnotify or arkesel")),
      question: "Which gateway, mnotify or arkesel",
      isNeededWithKey: true,
    },
    senderId: {
      name: "SMS_SENDER_ID",
      label: "Sender name",
      help: "At most 11 characters, approved by the gateway beforehand.",
      schema: z.string().max(11, "must have at most 11 characters"),
      question: "The approved sender name",
      isNeededWithKey: true,
    },
  },
  connect: (settings, fetch) => gateways[settings.provider](settings, fetch),
  async checkKey(settings, fetch) {
    if (settings.provider === "arkesel") return checkArkeselKey(settings, fetch);
    const note = `mNotify's key is tried only by sending. See how messages fare at ${settings.shopUrl}/admin/messages`;
    return { verdict: "untried", note };
  },
};
