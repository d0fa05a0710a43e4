import type { ReactElement } from "react";
import type { LinkedChat } from "#domain/messaging/telegram";
import type { ApiKey, OwnSessions, User } from "#domain/people/accounts";
import { realEmail } from "#values/email";
import { levelLabel } from "#values/levels";
import { formatPhone } from "#values/phone";
import { plural } from "#values/text";
import { Form, SubmitButton } from "../forms/form";
import { StrayRefusal } from "../forms/stray-refusal";
import { NewPasswordFields } from "../sign-in/new-password";
import { Card } from "../ui/card";
import { Fact, Facts } from "../ui/facts";
import { Field, PhoneField } from "../ui/field";
import { PageHeader } from "../ui/page-header";
import { PasswordField } from "../ui/password-field";
import { StatementLink } from "../wallet/statement-link";
import { ApiKeysCard } from "./api-keys-card";
import { SessionsCard } from "./sessions-card";
import { TelegramCard } from "./telegram-card";
import { TwoStepCard, type TwoStepData } from "./two-step-card";

export interface ProfileData {
  user: User;
  keys: ApiKey[];
  sessions: OwnSessions;
  /** Null for a user who is not offered two-step verification. */
  twoStep: TwoStepData | null;
  /** Null when the shop has no bot. */
  telegram: { chat: LinkedChat | null } | null;
}

/** Each section is a card, and each form has an `intent` in `profileAction`. */
export function Profile({ user, keys, sessions, twoStep, telegram }: ProfileData): ReactElement {
  const alsoEnds = alsoEnded(keys.length, Boolean(telegram?.chat));
  return (
    <>
      <PageHeader title="Profile">
        <StatementLink />
      </PageHeader>
      <div className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
        <div className="grid grid-cols-1 gap-4">
          <Details user={user} />
          <PasswordChange alsoEnds={alsoEnds} />
        </div>
        <div className="grid grid-cols-1 gap-4">
          {twoStep && <TwoStepCard step={twoStep} />}
          <SessionsCard {...sessions} alsoEnds={alsoEnds} />
          {telegram && <TelegramCard chat={telegram.chat} />}
          <ApiKeysCard keys={keys} />
        </div>
      </div>
      <StrayRefusal />
    </>
  );
}

function Details({ user }: { user: User }): ReactElement {
  return (
    <Card title="Your details">
      {/* Redrawn after a change, so that the fields show what was saved and not how it was typed. */}
      <Form key={`${user.phone} ${user.username}`} intent="profile" fields={["username", "phone"]} replace>
        <Facts boxed>
          <Fact label="ID">
            <span className="font-mono text-xs">{user.id}</span>
          </Fact>
          <Fact label="Phone">{formatPhone(user.phone)}</Fact>
          <Fact label="Account type">{levelLabel(user)}</Fact>
        </Facts>
        <Field
          name="username"
          label="Username"
          defaultValue={user.username}
          className="[&_input]:lowercase"
          autoComplete="nickname"
          autoCapitalize="none"
          required
        />
        <PhoneField
          name="phone"
          label="Phone Number"
          defaultValue={user.phone}
          hint="You sign in with this number."
          autoComplete="tel"
          required
        />
        <Field
          name="email"
          label="Email"
          value={realEmail(user.email)}
          placeholder="None"
          hint="Email cannot be changed"
          readOnly
        />
        <SubmitButton>Update Profile</SubmitButton>
      </Form>
    </Card>
  );
}

function PasswordChange({ alsoEnds }: { alsoEnds: string }): ReactElement {
  return (
    <Card title="Password">
      <Form
        intent="password"
        fields={["currentPassword", "password", "confirmPassword"]}
        resetOnSuccess
        replace
      >
        <PasswordField
          name="currentPassword"
          label="Current Password"
          autoComplete="current-password"
          required
        />
        <NewPasswordFields />
        <p className="text-muted text-sm">A new password signs out your other devices. {alsoEnds}</p>
        <SubmitButton variant="secondary">Change Password</SubmitButton>
      </Form>
    </Card>
  );
}

/** A sentence that warns what else ends along with the user's sessions. Empty if nothing does. */
function alsoEnded(keyCount: number, hasChat: boolean): string {
  const ended = [
    keyCount > 0 && `revokes your ${keyCount === 1 ? "API key" : plural(keyCount, "API key")}`,
    hasChat && "unlinks Telegram",
  ].filter(Boolean);
  return ended.length > 0 ? `It also ${ended.join(" and ")}, so that no thief keeps a way in.` : "";
}
