import { startAcp } from "@opal/agent-client/acp";
import type { Driver } from "@opal/agent-client/for-vendors";

export const startVibe: Driver = (options) => {
  // Vibe reports a session's tokens so far. For a resumed session, the earlier total is unknown.
  let earlier = options.resume ? undefined : { inputTokens: 0, outputTokens: 0 };
  return startAcp(options, {
    // By default, Vibe edits files without asking. Older versions call the mode that asks "default".
    modes: ["ask", "default"],
    limitCode: -31001,
    verbatim: (text) => (/^\s*\//.test(text) ? `\u200b${text}` : text),
    usageOfTurn(total) {
      const before = earlier ?? total;
      earlier = total;
      const since = (kind: keyof typeof before) =>
        total[kind] < before[kind] ? total[kind] : total[kind] - before[kind];
      return { ...total, inputTokens: since("inputTokens"), outputTokens: since("outputTokens") };
    },
  });
};
