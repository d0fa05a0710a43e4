import { aroundEach, inject } from "vitest";
import { inDatabaseObject } from "./object-database";

aroundEach((runTest, { task }) =>
  inject("filesOnLocalD1").includes(task.file.name) ? runTest() : inDatabaseObject(runTest),
);
