// What a buyer reports about an order, and the shop's answers.

export { closeProblem, refundProblem, replyToProblem } from "./answer-problem";
export { refundedProblemWrites } from "./close-refunded";
export {
  answerNews,
  type NoteId,
  type ProblemAnswer,
  problemAnswered,
  problemReported,
  problemsRefunded,
} from "./events";
export { type ListedProblem, listProblems, problemsWhere } from "./list-problems";
export {
  getProblem,
  maxNoteLength,
  type Note,
  noteById,
  type Problem,
  type ProblemStatus,
  problemReads,
  toProblem,
} from "./problem";
export { addToProblem, reportProblem, writeAsGuest } from "./report-problem";
export { noteKinds, problemStatuses } from "./tables";
