// The owner's messages to everyone or to a level: in the app, to linked chats and by SMS.

export { chatAnnouncementHandler, sendAnnouncementBySms } from "./channels";
export { type Announcement, type FailedRecipient, getAnnouncements } from "./list-announcements";
export { pruneAnnouncements } from "./prune";
export { type Quote, quoteAnnouncement, type SmsQuote } from "./quote";
export { sendAnnouncement } from "./send-announcement";
export { resumeMailing, stopAnnouncement, stopRestoredMailingsWrites } from "./stop-mailings";
