import { expect, test } from "vitest";
import { isNewer } from "../src/version.ts";

test.for([
  ["1.0.0", "1.0.0-rc.1"],
  ["1.0.0-rc.10", "1.0.0-rc.9"],
  ["0.10.0", "0.9.0"],
  ["20.19.1", "20.19"],
])("%s is newer than %s, and not the other way round", ([newer, older]) => {
  expect([isNewer(newer, older), isNewer(older, newer), isNewer(newer, newer)]).toEqual([true, false, false]);
});
