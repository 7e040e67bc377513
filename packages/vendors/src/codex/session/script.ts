import { isObject } from "@opal/session/for-vendors";
import { type AnyNode, parse } from "acorn";

// In code mode the model writes JavaScript that calls `tools.NAME(input)`. It is only ever parsed here, never run.

interface ScriptCall {
  name: string;
  input: unknown;
}

/** Matches the syntax nodes that may run their parts any number of times. */
const CONTROL = /^(If|For|While|DoWhile|Switch|Try|Conditional|Logical|Class|Return|Throw)|Function/;
const UNKNOWN = Symbol("known only by running the script");

const isNode = (value: unknown): value is AnyNode => isObject(value) && typeof value.type === "string";
const isNamed = (node: AnyNode, name: string) => node.type === "Identifier" && node.name === name;

function keyOf(key: AnyNode, computed: boolean): string | undefined {
  if (key.type === "Literal") return String(key.value);
  return key.type === "Identifier" && !computed ? key.name : undefined;
}

function literalOf(node: AnyNode | null | undefined, constants: Map<string, unknown>): unknown {
  const all = (nodes: (AnyNode | null)[]) => {
    const values = nodes.map((each) => literalOf(each, constants));
    return values.includes(UNKNOWN) ? undefined : values;
  };
  switch (node?.type) {
    case "Literal":
      return node.regex || node.bigint ? UNKNOWN : node.value;
    case "Identifier":
      return constants.has(node.name) ? constants.get(node.name) : UNKNOWN;
    case "TemplateLiteral": {
      const values = all(node.expressions);
      return values
        ? node.quasis.map(({ value }, at) => `${at ? values[at - 1] : ""}${value.cooked}`).join("")
        : UNKNOWN;
    }
    case "TaggedTemplateExpression": {
      const { tag, quasi } = node;
      const raw = tag.type === "MemberExpression" && isNamed(tag.object, "String") && isNamed(tag.property, "raw");
      return raw && !quasi.expressions.length ? quasi.quasis[0]?.value.raw : UNKNOWN;
    }
    case "BinaryExpression": {
      const [left, right] = all([node.left, node.right]) ?? [];
      return node.operator === "+" && typeof left === "string" && typeof right === "string" ? left + right : UNKNOWN;
    }
    case "ArrayExpression":
      return all(node.elements) ?? UNKNOWN;
    case "ObjectExpression": {
      const fields = node.properties.map((each) =>
        each.type === "Property" ? [keyOf(each.key, each.computed), literalOf(each.value, constants)] : [],
      );
      return fields.some(([key, value]) => key === undefined || value === UNKNOWN)
        ? UNKNOWN
        : Object.fromEntries(fields);
    }
    default:
      return UNKNOWN;
  }
}

/**
 * Returns the calls that a script makes if it runs to its end, or undefined unless its text alone determines them all.
 */
export function callsInScript(script: string): ScriptCall[] | undefined {
  const calls: ScriptCall[] = [];
  const constants = new Map<string, unknown>();
  let mayHaveLeft = false;

  function visit(node: AnyNode, certain: boolean): boolean {
    if (isNamed(node, "tools")) return false;
    if (isNamed(node, "exit") || node.type === "ThrowStatement") mayHaveLeft = true;
    if (node.type === "CallExpression" && node.callee.type === "MemberExpression") {
      const { object, property, computed } = node.callee;
      if (isNamed(object, "tools")) {
        const name = keyOf(property, computed);
        const input = node.arguments.length ? literalOf(node.arguments[0], constants) : {};
        if (name) calls.push({ name, input });
        return certain && !mayHaveLeft && !!name && input !== UNKNOWN;
      }
    }
    if (node.type === "VariableDeclaration" && node.kind === "const" && certain) {
      for (const { id, init } of node.declarations) {
        const value = literalOf(init, constants);
        // An object may be changed before it is used.
        if (id.type === "Identifier" && typeof value !== "object") constants.set(id.name, value);
      }
    }
    const children = Object.values(node).flat().filter(isNode);
    return children.every((child) => visit(child, certain && !CONTROL.test(node.type)));
  }

  try {
    return visit(parse(script, { ecmaVersion: "latest", sourceType: "module" }), true) ? calls : undefined;
  } catch {
    // A script that cannot be parsed failed in Codex too.
    return undefined;
  }
}
