import { Link, useLocation } from "@remix-run/react";
import type { ReactElement } from "react";
import type { Announcement } from "#domain/messaging/announcements";
import { audiences, channelLabels } from "#values/announcements";
import type { LinkedText } from "#values/linked-text";
import { formatCedis } from "#values/money";
import { rawReply, wordReply } from "#values/replies";
import { smsCostPesewas } from "#values/sms-price";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../../forms/form";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { DateTime } from "../../ui/date-time";
import { Linked } from "../../ui/linked";
import { listAddress } from "../../ui/list-address";
import { Message } from "../../ui/message";
import { RawReply } from "../../ui/raw-reply";
import { Badge } from "../../ui/status-badge";

const STATUSES = {
  sending: <Badge tone="info">Sending</Badge>,
  paused: <Badge tone="warning">Paused</Badge>,
  stopped: <Badge tone="neutral">Stopped</Badge>,
  done: <Badge tone="success">Finished</Badge>,
};

export function AnnouncementCard(props: Omit<Announcement, "text"> & { text: LinkedText }): ReactElement {
  const { id, audience, people, author, text, isWithdrawn, mailings, createdAt } = props;
  const place = useLocation();
  const isUnfinished = mailings.some(({ status }) => status === "sending" || status === "paused");
  return (
    <Card className="flex flex-col gap-3">
      <div>
        <h2 className="font-semibold">{`${audiences[audience].label} · ${plural(people, "user")}`}</h2>
        <p className="text-xs text-muted">
          <DateTime at={createdAt} /> by {author}
          {isWithdrawn && " · Taken out of the app"}
        </p>
      </div>
      <p className="text-sm whitespace-pre-line wrap-anywhere">
        <Linked text={text} />
      </p>
      {mailings.map((mailing) => (
        <Progress key={mailing.id} {...mailing} />
      ))}
      {!isWithdrawn && (
        <div className="flex flex-wrap gap-2">
          {isUnfinished && (
            <ButtonLink
              to={listAddress(place, { stop: id })}
              variant="softDanger"
              size="small"
              preventScrollReset
            >
              Stop sending
            </ButtonLink>
          )}
          <ButtonLink
            to={listAddress(place, { withdraw: id })}
            variant="secondary"
            size="small"
            preventScrollReset
          >
            Take out of the app
          </ButtonLink>
        </div>
      )}
    </Card>
  );
}

function Progress(mailing: Announcement["mailings"][number]): ReactElement {
  const { id, channel, status, problem, total, sent, skipped, failed, perHundredPesewas } = mailing;
  const place = useLocation();
  const notes = [
    `${sent.toLocaleString("en")} of ${total.toLocaleString("en")} sent`,
    perHundredPesewas > 0 && ` for ${formatCedis(smsCostPesewas(sent, perHundredPesewas))}`,
    skipped > 0 &&
      `, ${skipped.toLocaleString("en")} skipped (${channel === "chat" ? "blocked, unlinked or " : ""}banned)`,
    status === "stopped" ? `. ${problem}` : ".",
  ];
  return (
    <section
      aria-label={channelLabels[channel]}
      className="flex flex-col gap-2 border-t border-line pt-3 text-sm"
    >
      <h3 className="flex items-center justify-between font-semibold">
        {channelLabels[channel]} {STATUSES[status]}
      </h3>
      {(status === "sending" || status === "paused") && (
        // An SVG, since the content security policy allows no style attribute to set a width.
        <svg aria-hidden="true" className="h-2.5 w-full overflow-hidden rounded-full bg-sunken">
          <rect
            className="fill-success"
            height="100%"
            width={`${(100 * (sent + skipped + failed)) / (total || 1)}%`}
          />
        </svg>
      )}
      <p className="text-muted">
        {notes.filter(Boolean).join("")}{" "}
        {failed > 0 && (
          <Link
            to={listAddress(place, { failed: id })}
            className="link -my-3 inline-block py-3"
            preventScrollReset
          >
            {`${failed.toLocaleString("en")} failed`}
          </Link>
        )}
      </p>
      {status === "paused" && (
        <Form intent="resume" values={{ id }} className="flex flex-col gap-2" preventScrollReset replace>
          <Message tone="warning" className="wrap-anywhere">
            {wordReply(problem)}
          </Message>
          <RawReply text={rawReply(problem)} />
          <SubmitButton size="small">{`Send to the other ${(total - sent - skipped - failed).toLocaleString("en")}`}</SubmitButton>
        </Form>
      )}
    </section>
  );
}
