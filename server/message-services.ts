import type { Services } from "#domain/kernel/shop";
import type { Fetch } from "../worker/providers/http";
import { resend } from "../worker/providers/resend";
import { arkesel } from "../worker/providers/sms/arkesel";
import { mnotify } from "../worker/providers/sms/mnotify";
import type { Settings } from "./env";

const gateways = { mnotify, arkesel };

export function messageServices(settings: Settings, fetch: Fetch): Pick<Services, "sms" | "email"> {
  const { SMS_PROVIDER, SMS_API_KEY, SMS_API_URL, SMS_SENDER_ID } = settings;
  const { RESEND_API_KEY, RESEND_API_URL, EMAIL_FROM } = settings;
  const services: Pick<Services, "sms" | "email"> = {};
  if (SMS_PROVIDER && SMS_API_KEY && SMS_SENDER_ID) {
    const account = { apiKey: SMS_API_KEY, senderId: SMS_SENDER_ID, apiUrl: SMS_API_URL };
    services.sms = gateways[SMS_PROVIDER](account, fetch);
  }
  if (RESEND_API_KEY && EMAIL_FROM) {
    services.email = resend({ apiKey: RESEND_API_KEY, from: EMAIL_FROM, apiUrl: RESEND_API_URL }, fetch);
  }
  return services;
}
