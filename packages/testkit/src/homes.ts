import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { stringify } from "smol-toml";

interface HomeOptions {
  home: string;
  /** The scripted model's address. */
  url: string;
}

function write(path: string, content: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

// Each function points one CLI at its scripted model, with a dummy key, no outside traffic and no first-run
// dialogs, and returns the variables that the CLI needs. The model, the retries and the trust in folders stay
// at the vendor's defaults. A test that needs them otherwise says so through `vendor-settings.ts`.

export function prepareClaude({ home, url }: HomeOptions) {
  const state = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: ["dummy"], rejected: [] },
  };
  write(join(home, ".claude.json"), JSON.stringify(state));
  return {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: "dummy",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    CLAUDE_CODE_TMPDIR: join(home, "tmp"),
  };
}

export function prepareCodex({ home, url }: HomeOptions) {
  const config = {
    model_provider: "scripted",
    check_for_update_on_startup: false,
    analytics: { enabled: false },
    // Plugins are synced from GitHub, and the daemon first copies 400 MB into the home.
    features: { plugins: false, daemon_auto_start: false },
    model_providers: {
      scripted: { name: "scripted", base_url: `${url}/v1`, env_key: "SCRIPTED_API_KEY" },
    },
  };
  write(join(home, ".codex/config.toml"), stringify(config));
  return { SCRIPTED_API_KEY: "dummy" };
}

export function prepareGemini({ home, url }: HomeOptions) {
  const settings = {
    security: { auth: { selectedType: "gemini-api-key" } },
    general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    privacy: { usageStatisticsEnabled: false },
    telemetry: { enabled: false },
  };
  write(join(home, ".gemini/settings.json"), JSON.stringify(settings));
  return {
    GEMINI_API_KEY: "dummy",
    GOOGLE_GEMINI_BASE_URL: url,
    GEMINI_CLI_NO_RELAUNCH: "true",
  };
}
