import { readFileSync } from "node:fs";
import { systemCode } from "@opal/core";

// Session records come in millions and in the shapes of many versions, so readers take the fields they
// need through these, and a field of the wrong type counts as absent.

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});
export const asObjects = (value: unknown): JsonObject[] => (Array.isArray(value) ? value.filter(isObject) : []);
export const asString = (value: unknown): string | undefined => (typeof value === "string" ? value : undefined);

/** An id, which a model may give as a text or as a number. */
export const asId = (value: unknown) => (typeof value === "number" ? String(value) : asString(value));

export function asStrings(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((each) => typeof each === "string") : [];
}

/** A whole number above zero. Models sometimes put one in quotes. */
export function asCount(value: unknown): number | undefined {
  const count = typeof value === "string" || typeof value === "number" ? Number(value) : 0;
  return Number.isSafeInteger(count) && count > 0 ? count : undefined;
}

const UTC_TIME = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])T([01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

/** A time in the one form that every agent reads. */
export function asTime(value: unknown): string | undefined {
  if (typeof value !== "string") return undefined;
  if (UTC_TIME.test(value)) return value;
  const time = new Date(value).toJSON();
  return UTC_TIME.test(time) ? time : undefined;
}

/** Reads a JSON file. Returns an empty object if the file is missing or holds no object. */
export function objectInFile(path: string): JsonObject {
  try {
    return parseObject(new TextDecoder().decode(readFileSync(path))) ?? {};
  } catch (error) {
    if (systemCode(error) === "ENOENT" || systemCode(error) === "ENOTDIR") return {};
    throw error;
  }
}

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
