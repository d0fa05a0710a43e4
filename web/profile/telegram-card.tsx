import { type ReactElement, useEffect, useState } from "react";
import type { LinkedChat } from "#domain/messaging/telegram";
import { Form, SubmitButton } from "../forms/form";
import { useAnswer } from "../forms/use-answer";
import { useRefresh } from "../live/use-refresh";
import { buttonClasses } from "../ui/button";
import { Card } from "../ui/card";
import { DateFact, Fact, Facts } from "../ui/facts";
import { Message } from "../ui/message";

export interface NewLink {
  telegramUrl: string;
  minutes: number;
  madeAt: number;
}

export function TelegramCard({ chat }: { chat: LinkedChat | null }): ReactElement {
  const answer = useAnswer<NewLink>();
  // Remembered after an unlinking too, so that the used link is not shown again.
  const [linkedAt, setLinkedAt] = useState(0);
  if (chat && chat.createdAt > linkedAt) setLinkedAt(chat.createdAt);
  const link = answer && "telegramUrl" in answer && answer.madeAt > linkedAt ? answer : null;
  return (
    <Card title="Telegram">
      <div className="flex flex-col gap-4">
        {chat ? (
          <Linked chat={chat} />
        ) : (
          <p className="text-muted">Order by chat, and hear when a bundle is delivered.</p>
        )}
        {link && <OpenTelegram {...link} />}
        <Form intent="link-telegram" replace preventScrollReset>
          <SubmitButton variant="secondary">
            {link ? "Make a New Link" : chat ? "Link Another Chat" : "Link Telegram"}
          </SubmitButton>
        </Form>
        {chat && (
          <Form intent="unlink-telegram" replace>
            <SubmitButton variant="softDanger">Unlink</SubmitButton>
          </Form>
        )}
      </div>
    </Card>
  );
}

function Linked({ chat }: { chat: LinkedChat }): ReactElement {
  return (
    <>
      <Facts boxed>
        <Fact label="Linked to">
          <bdi className="wrap-anywhere">{chat.name}</bdi>
        </Fact>
        <DateFact label="Since" at={chat.createdAt} />
      </Facts>
      {chat.isBlocked && (
        <Message tone="warning">
          You have blocked the bot. Restart it in Telegram to get messages again.
        </Message>
      )}
      <p className="text-muted text-sm">
        This chat can spend from your wallet. If it is not yours, change your password, which also unlinks it.
      </p>
    </>
  );
}

function OpenTelegram({ telegramUrl, minutes }: NewLink): ReactElement {
  const refresh = useRefresh();
  // The linking happens in another app, so look again when the person comes back.
  useEffect(() => {
    const onFocus = () => refresh();
    window.addEventListener("focus", onFocus);
    return () => window.removeEventListener("focus", onFocus);
  }, [refresh]);
  return (
    <>
      <Message tone="warning">
        Open this link and tap Start. It works once, for {minutes} minutes. Never send it to anyone: whoever
        opens it can spend from your wallet.
      </Message>
      <a href={telegramUrl} target="_blank" rel="noreferrer" className={buttonClasses({})}>
        Open Telegram
      </a>
    </>
  );
}
