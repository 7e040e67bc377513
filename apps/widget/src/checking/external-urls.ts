import { type DefaultTreeAdapterTypes as Html, parse } from "parse5";
import parseCss from "postcss-value-parser";

const URL_ATTRIBUTES: Record<string, string[]> = { link: ["href"], object: ["data"], video: ["src", "poster"] };

function urlsInCss(css: string): string[] {
  const urls: string[] = [];
  let importing = false;
  parseCss(css).walk((node) => {
    if (node.type === "space" || node.type === "comment") return;
    if (node.type === "function" && /^url$/i.test(node.value)) urls.push(node.nodes[0]?.value ?? "");
    else if (node.type === "string" && importing) urls.push(node.value);
    importing = node.type === "word" && /@import$/i.test(node.value);
  });
  return urls;
}

function* urlsIn(node: Html.ParentNode): Iterable<string> {
  for (const child of node.childNodes.filter((each) => "tagName" in each)) {
    for (const { name, value } of child.attrs) {
      if (name === "style") yield* urlsInCss(value);
      else if ((URL_ATTRIBUTES[child.tagName] ?? ["src"]).includes(name)) yield value;
    }
    const [text] = child.tagName === "style" ? child.childNodes : [];
    if (text && "value" in text) yield* urlsInCss(text.value);
    yield* urlsIn("content" in child ? child.content : child);
  }
}

/** The URLs that a page's markup and styles would load from elsewhere. Inline URLs such as `data:` do not count. */
export const externalUrls = (html: string) =>
  [...urlsIn(parse(html))].filter((url) => !/^\s*(data:|blob:|about:|#|$)/i.test(url));
