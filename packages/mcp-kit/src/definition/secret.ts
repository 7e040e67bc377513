import type { z } from "zod";

declare const mark: unique symbol;

/** Marks the type of a secret field. The mark is optional, so that a plain value can be stored in such a field. */
export interface Secret {
  readonly [mark]?: true;
}

/** Marks a field that actions can use, and that reaches neither widget, agent nor audit. Put `.optional()` after it. */
export function secret<Schema extends z.ZodType>(
  schema: Schema,
): z.ZodType<z.output<Schema> & Secret, z.input<Schema>> {
  return schema.meta({ ...schema.meta(), writeOnly: true }) as never;
}

type IsSecret<Value> = string extends keyof Value ? false : typeof mark extends keyof Value ? true : false;

/** The type of a value once its secret fields have been removed. */
export type Public<Value> = Value extends readonly (infer Item)[]
  ? Public<Item>[]
  : Value extends object
    ? { [Key in keyof Value as IsSecret<NonNullable<Value[Key]>> extends true ? never : Key]: Public<Value[Key]> }
    : Value;
