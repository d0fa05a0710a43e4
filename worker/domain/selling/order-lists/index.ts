// Reading a list of orders from a text, a chat or a spreadsheet.

export { readChat } from "./chat";
export { doubtMessages } from "./doubts";
export { bundleKey, megabytesOf, type ParsedRow, type ParseOptions } from "./draft-order";
export type { Line } from "./line";
export { normalize } from "./normalize";
export { type ListPreview, type PreviewRow, previewList, previewRows } from "./preview";
export { listTooLarge, maxListBytes, type ParsedList, readOrderList } from "./read-list";
export { scanLine } from "./scan-line";
export { linesOfText } from "./to-lines";
export { type Size, type Token, tokenize } from "./tokens";
