import { mailPrompt } from "@opal/client";
import fc from "fast-check";
import { expect, test } from "vitest";
import { externalUrls } from "../src/checking/external-urls.ts";
import { passagesOf, plainTitle } from "../src/console/browser/envelope.ts";

test("the console shows each message of a prompt whole, and no body passes for another message", () => {
  const unit = fc.constantFrom("\n", "> ", "word", " ", "🎉", "[Opal] ", "[Opal] Request from human (id 1):");
  const message = fc.record({
    id: fc.uuid(),
    kind: fc.constantFrom("message", "request"),
    from: fc.record({ name: fc.constantFrom("ann", "bob@server") }),
    inReplyTo: fc.option(fc.uuid(), { nil: undefined }),
    body: fc.string({ unit }),
  });
  const property = fc.property(fc.array(message, { minLength: 1 }), (messages) => {
    const passages = messages.map(({ kind, from, body }) => ({
      heading: `${kind === "message" ? "Message" : "Request"} from ${from.name}`,
      text: body,
    }));
    expect(passagesOf(mailPrompt(messages))).toEqual(passages);
    const title = mailPrompt([{ ...messages[0], body: "Hello" }]).replace(/\s+/g, " ");
    expect(plainTitle(title)).toBe(`${passages[0].heading}: Hello`);
  });
  fc.assert(property, { seed: 1 });
});

test("check finds each address that a widget would load, and none that it only mentions", () => {
  const loading = [
    (url) => `<img src="${url}">`,
    (url) => `<template><video poster="${url}"></video></template>`,
    (url) => `<LINK rel=stylesheet HREF='${url}'>`,
    (url) => `<p style="background: URL( '${url}' )"></p>`,
    (url) => `<style>a{color:red}@import"${url}";</style>`,
    (url) => `<style>@font-face{src:local("A"),url(${url})}</style>`,
  ];
  const mentioning = [
    (url) => `<a href="${url}">src="${url}"</a><!-- <img src="${url}"> -->`,
    (url) => `<style>/* url(${url}) */a::after{content:"url(${url})"}</style>`,
  ];
  const outside = ["https://example.org/a.css?b=1", "//example.org/a", "logo.png"];
  const part = fc.tuple(
    fc.constantFrom(...loading, ...mentioning),
    fc.constantFrom(...outside, "data:image/png;base64,AA==", "#shape"),
  );
  const property = fc.property(fc.array(part), (parts) => {
    expect(externalUrls(parts.map(([write, url]) => write(url)).join("\r\n"))).toEqual(
      parts.flatMap(([write, url]) => (loading.includes(write) && outside.includes(url) ? url : [])),
    );
  });
  fc.assert(property, { seed: 2 });
});
