import { type ReactElement, useEffect, useRef } from "react";
import type { SmsQuote } from "#domain/messaging/announcements";
import { formatCedis } from "#values/money";
import { plural } from "#values/text";
import { SubmitButton } from "../../forms/form";
import { DateTime } from "../../ui/date-time";
import { Fact, Facts, MoneyFact } from "../../ui/facts";
import { Message } from "../../ui/message";
import type { Previewed } from "./draft";

/** Whom a draft reaches and what it costs, above the button that agrees to both. */
export function QuoteView({
  quote,
  onSend,
}: {
  quote: Previewed["quote"];
  onSend: () => void;
}): ReactElement {
  const { people, chats, sms, smsCredit, sentBeforeAt } = quote;
  const view = useRef<HTMLDivElement>(null);
  // On a phone it is drawn below the screen's edge.
  useEffect(() => {
    view.current?.scrollIntoView({ block: "nearest" });
  }, [quote]);
  return (
    <div ref={view} className="flex scroll-my-20 flex-col gap-4">
      <Facts boxed>
        <Fact label="In the app">{plural(people, "user")}</Fact>
        <Fact label="On Telegram">{plural(chats, "chat")}</Fact>
        {sms && (
          <>
            <Fact label="By SMS">{`${plural(people, "user")} × ${plural(sms.parts, "part")}`}</Fact>
            <MoneyFact label="SMS cost" pesewas={sms.costPesewas} />
          </>
        )}
      </Facts>
      {sms && <SmsNotes sms={sms} needed={people * sms.parts} credit={smsCredit} />}
      {sentBeforeAt !== null && (
        <Message tone="warning">
          This message went to the same people on <DateTime at={sentBeforeAt} />. They would get it twice.
          <input type="hidden" name="sentBeforeAt" value={sentBeforeAt} />
        </Message>
      )}
      <input type="hidden" name="costPesewas" value={sms?.costPesewas ?? 0} />
      <SubmitButton name="press" value="send" className="py-2" onClick={onSend}>
        {`Send ${sentBeforeAt === null ? "" : "again "}to ${plural(people, "user")}`}
        {sms && ` for ${formatCedis(sms.costPesewas)}`}
      </SubmitButton>
    </div>
  );
}

function SmsNotes({
  sms,
  needed,
  credit,
}: {
  sms: SmsQuote;
  needed: number;
  credit: number | null;
}): ReactElement {
  const { characters, exactPesewas, plainPesewas } = sms.costly;
  const named = characters.join(" ");
  return (
    <>
      <figure>
        <figcaption className="mb-1.5 text-sm font-medium">The SMS will read</figcaption>
        <p className="rounded-2xl bg-page px-4 py-3 text-sm whitespace-pre-line wrap-anywhere">{sms.text}</p>
      </figure>
      {exactPesewas > plainPesewas &&
        (sms.costPesewas > plainPesewas ? (
          <Message tone="warning">
            These characters make it dearer: {named}. In plain letters it would cost{" "}
            {formatCedis(plainPesewas)}.
          </Message>
        ) : (
          <Message tone="info">
            These characters were replaced or left out: {named}. With them it would cost{" "}
            {formatCedis(exactPesewas)}.
          </Message>
        ))}
      {credit !== null && credit < needed && (
        <Message tone="warning">
          This takes {needed.toLocaleString("en")} SMS, and your gateway has credit for{" "}
          {credit.toLocaleString("en")}. Top it up first, since SMS about orders use the same credit.
        </Message>
      )}
    </>
  );
}
