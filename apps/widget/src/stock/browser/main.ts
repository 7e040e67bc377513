// The default widget, for an app that has none of its own. It shows the state, and a form that runs any action.
import { AppError, createAgentBridge } from "@opal/mcp-kit/widget";

interface Capabilities {
  displayName: string;
  actions: { name: string; title: string; description: string; inputSchema: { required?: string[] } }[];
  supports: { dryRun?: boolean; optimisticConcurrency?: boolean };
}

const element = <Kind extends HTMLElement>(selector: string) => document.querySelector(selector) as Kind;
const [picker, editor] = [element<HTMLSelectElement>("select"), element<HTMLTextAreaElement>("textarea")];
const [preview, confirm] = [element<HTMLInputElement>("input"), element("#confirm")];
const pretty = (value: unknown) => JSON.stringify(value, null, 2) ?? "";

const bridge = createAgentBridge({ name: "Opal's stock widget", version: "1" });
bridge.subscribe(({ state, error }) => {
  element("#state").textContent = pretty(state);
  element("#status").textContent = error ? `The state cannot be read: ${error.message}` : "";
});

const { displayName, actions, supports } = (await bridge.callTool("get_app_capabilities")) as unknown as Capabilities;
element("h1").textContent = displayName;
preview.disabled = !supports.dryRun;
picker.append(...actions.map(({ name, title }) => new Option(title, name)));

function showPickedAction(): void {
  const { description = "", inputSchema } = actions[picker.selectedIndex] ?? {};
  element("#description").textContent = description;
  editor.value = pretty(Object.fromEntries(inputSchema?.required?.map((field) => [field, ""]) ?? []));
}

async function showOutcome(work: () => Promise<unknown>): Promise<void> {
  confirm.hidden = true;
  try {
    element("#result").textContent = pretty(await work());
  } catch (thrown) {
    const { code, message, details } =
      thrown instanceof SyntaxError ? new AppError("JSON", thrown.message) : AppError.from(thrown);
    element("#result").textContent = `${code}: ${message}`;
    confirm.hidden = code !== "CONFIRMATION_REQUIRED";
    confirm.onclick = () => run(details.confirmationToken);
  }
}

const run = (confirmationToken?: unknown) =>
  showOutcome(async () =>
    bridge.callTool("execute_app_action", {
      action: picker.value,
      input: JSON.parse(editor.value),
      dryRun: preview.checked,
      confirmationToken,
      expectedVersion: supports.optimisticConcurrency ? bridge.view.state?.version : undefined,
    }),
  );

showPickedAction();
picker.onchange = showPickedAction;
element("form").onsubmit = (event) => {
  event.preventDefault();
  void run();
};
element("#tell").onclick = () =>
  showOutcome(() => bridge.sendMessage(`Run ${picker.value} in ${displayName} with ${editor.value}`));
