import type { Port, Shop } from "#domain/kernel";
import { emailPort, smsPort } from "#domain/messaging/messages";
import { telegramPort } from "#domain/messaging/telegram";
import { shopInfo, supportEntries } from "#domain/people/shop-settings";
import { takesCards } from "#domain/selling/checkout";
import { connectionPath } from "#values/connections";
import { setupPages } from "#values/setup";
import type { SetupState } from "./state";

export interface SetupExtra {
  title: string;
  why: string;
  to: string;
  isDone: boolean;
}

/** What a shop can trade without, the most useful first. */
export function optionalSteps(shop: Shop, state: SetupState): SetupExtra[] {
  const { info } = state;
  const connecting = (port: Port): Pick<SetupExtra, "to" | "isDone"> => ({
    to: connectionPath(port.services(shop)[0]?.name ?? ""),
    isDone: port.of(shop) !== undefined,
  });
  return [
    {
      title: "Turn on two-step sign-in",
      why: "Your password alone can move everyone's money.",
      to: setupPages.profile,
      isDone: state.hasTwoStep,
    },
    {
      title: "Name your shop",
      why: "Every page and message carries the name.",
      to: `${setupPages.info}#shop`,
      isDone: info.name !== shopInfo.from([]).name,
    },
    {
      title: "Add a way to reach you",
      why: "A number, an e-mail address or a chat link.",
      to: `${setupPages.info}#support`,
      isDone: supportEntries(info).length > 0,
    },
    {
      title: "Let top-ups credit themselves",
      why: "Until your phone forwards its texts, you approve each one.",
      to: setupPages.momo,
      isDone: state.hasMomoBalance,
    },
    {
      title: "Connect Paystack",
      why: "For cards, guests and agents' stores.",
      to: connectionPath("paystack"),
      isDone: takesCards(shop),
    },
    {
      title: "Give it your own look",
      why: "A logo, a colour and a tagline.",
      to: setupPages.look,
      isDone: Boolean(info.logoId || info.colour || info.tagline),
    },
    { title: "Connect SMS", why: "For receipts, reset codes and welcome links.", ...connecting(smsPort) },
    {
      title: "Bring your customers over",
      why: "With their levels and balances, from your old shop's file.",
      to: setupPages.importUsers,
      isDone: state.hasImported,
    },
    {
      title: "Connect a Telegram bot",
      why: "Agents order by chat, and you get alerts.",
      ...connecting(telegramPort),
    },
    {
      title: "Connect e-mail",
      why: "It lets you back in if you forget your password.",
      ...connecting(emailPort),
    },
  ];
}
