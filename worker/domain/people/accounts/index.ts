// Users, what each may do, and the ways of signing in.

export { type ApiKey, createApiKey, listApiKeys, revokeApiKey } from "./api-keys";
export { isUsableBcrypt } from "./bcrypt";
export { confirmIdentity, type Proof } from "./confirm-identity";
export { parseEmail, parseUsername } from "./details";
export { accessEnded } from "./end-access";
export {
  findUser,
  getUser,
  joinUser,
  ofNamedUser,
  phonePrefix,
  startsWith,
  suggestUsers,
} from "./find-users";
export { buyingFrozen, refuseBuyer, setBuyingFrozen } from "./freeze";
export { guestAccountWrites, isPerson } from "./guest-account";
export { identifyBearer } from "./identify-bearer";
export { lastResetOf } from "./last-reset";
export { listUsers } from "./list-users";
export { correctEmail, roleSet, setLevel, setStatus } from "./manage-user";
export { endSession, listSessions, type OwnSessions, signOutEverywhere } from "./own-sessions";
export * from "./owner-access";
export { confirmPassword, wrongPassword } from "./password-attempts";
export { hashPassword, noPassword } from "./passwords";
export * from "./permissions";
export { type PrivateNote, privateNoteOf, savePrivateNote } from "./private-note";
export { updateProfile } from "./profile";
export { pruneAccounts } from "./prune";
export { register } from "./register";
export { issueResetCode, resetCodeOwner } from "./reset-codes";
export {
  handOutResetLink,
  linkLifeMs,
  requestedLink,
  resetEmailSent,
  resetLinkOwner,
  resetRequested,
} from "./reset-links";
export { type Restriction, restrictionsOf } from "./restrictions";
export {
  type Caller,
  identify,
  type Session,
  type SignedIn,
  signedOut,
  signOut,
  stillSignedIn,
} from "./sessions";
export { changePassword, resetPassword, resetPasswordByCode } from "./set-password";
export { finishSignIn, signIn, signInExpired, startSignIn } from "./sign-in";
export * from "./special-prices";
export { describeGrants, setGrants } from "./staff-grants";
export { userIdColumn, users } from "./tables";
export {
  cancelTwoStepSetUp,
  renewRecoveryCodes,
  startTwoStepSetUp,
  type TwoStepView,
  turnOffTwoStep,
  turnOnTwoStep,
  viewTwoStep,
} from "./two-step/manage";
export { hasTwoStep } from "./two-step/state";
export { ticketLifeMs } from "./two-step/ticket";
export { noSuchUser, saveUser, type User, userById, userColumns, userNews } from "./user";
export {
  awaitsWelcome,
  cancelLinkWrite,
  hasTextedLink,
  newTextedLinks,
  welcomeDays,
  welcomeLinkOwner,
} from "./welcome-links";
