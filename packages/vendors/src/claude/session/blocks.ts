import type { Report } from "@opal/session/for-vendors";
import {
  asObject,
  asObjects,
  asString,
  isObject,
  type JsonObject,
  type Part,
  textPart,
} from "@opal/session/for-vendors";

/** A message's or a result's content, which is a string where it is only text. */
export function blocksOf(content: unknown): JsonObject[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return isObject(content) ? [content] : asObjects(content);
}

export function partOf(block: JsonObject, report: Report): Part {
  if (block.type === "text") return textPart(asString(block.text) ?? "");
  const { type, data, media_type, url } = asObject(block.source);
  if (block.type === "image" && typeof data === "string") {
    return { type: "image", mediaType: asString(media_type) ?? "", base64: data };
  }
  if (block.type === "document" && type === "text") return textPart(asString(data) ?? "");
  if (block.type === "tool_reference") return textPart(`Tool loaded: ${asString(block.tool_name)}`);
  if (block.type === "web_search_result")
    return textPart(`${asString(block.title) ?? ""} ${asString(block.url) ?? ""}`);
  report.lose(block.type === "image" ? "image" : "unsupported_content");
  const what = asString(url) ?? asString(media_type) ?? asString(block.type) ?? "unknown content";
  return textPart(`[Left out here: ${what}]`);
}

export function blockOf(part: Part): JsonObject {
  if (part.type === "text") return part;
  return { type: "image", source: { type: "base64", media_type: part.mediaType, data: part.base64 } };
}
