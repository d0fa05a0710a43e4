// Jobs: work that follows a commit, stored with its cause.

export { jobWrites, selectedJobWrites, singleJobsWrite } from "./enqueue";
export {
  bulkLanes,
  defineJob,
  done,
  type Encoding,
  handle,
  type Job,
  type JobHandler,
  type JobOutcome,
  type JobType,
  type Lane,
  nameOfJob,
} from "./job";
export { dueJobs, hasDueJob, jobDied, leaseMs, nextRuns, runDueJobs, runJob, takeJobs } from "./run-jobs";
export { Slots, slotsInRunner, type Task, type TaskSource } from "./slots";
export * from "./standing-jobs";
export * from "./stored-jobs";
export { sweep } from "./sweep";
export { pruneWatches, watcherWrites, watchLifeMs, watchWrite } from "./watch";
export { workPause } from "./work-pause";
