// The commands of the palette. Most only hand the file in focus to the server.
import * as vscode from "vscode";
import { type Connection, KEY } from "./connection";
import { exists, showBeside } from "./editors";
import type { Focus } from "./focus";
import type { Preview } from "./preview";
import type { Proposal } from "./protocol";

const STATIC = { check: "check", openProblem: "createProblem", fixAll: "fixAll", fixAllUnsafe: "fixAllUnsafe" };
const RUNNING = ["formalize", "fixWithModel", "askModel", "rememberFix"];
const REQUEST_CANCELLED = -32800;

export function registerCommands(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
  connection: Connection,
  focus: Focus,
  preview: Preview,
): void {
  const register = (name: string, handler: (...args: never[]) => unknown) =>
    context.subscriptions.push(vscode.commands.registerCommand(`prefrag.${name}`, handler));
  for (const [name, command] of Object.entries(STATIC)) {
    register(name, () => execute(connection, focus, command));
  }
  for (const name of RUNNING) {
    register(name, () => (vscode.workspace.isTrusted ? execute(connection, focus, name) : askForTrust()));
  }
  register("showProblem", () => vscode.commands.executeCommand("prefrag.problem.focus"));
  register("explain", (page: string) =>
    vscode.commands.executeCommand("markdown.showPreviewToSide", vscode.Uri.parse(page)),
  );
  register("preview", (proposal: Proposal) => preview.show(proposal));
  register("accept", () => preview.accept());
  register("discard", () => preview.discard());
  register("setKey", () => setKey(context.secrets));
  register("openExample", () => openExample(context));
  register("install", () => connection.install());
  register("restart", () => connection.restart());
  register("showLog", () => log.show());
}

async function execute(connection: Connection, focus: Focus, command: string): Promise<void> {
  if (!focus.uri) {
    void vscode.window.showWarningMessage("Open a Python file that imports z3, or its problem, first.");
    return;
  }
  try {
    if ((await connection.execute(command, focus.uri)) === undefined) {
      void vscode.window.showWarningMessage("The PrefRAG server is not running. Run “PrefRAG: Show Log” to see why.");
    }
  } catch (error) {
    if ((error as { code?: unknown }).code !== REQUEST_CANCELLED) {
      throw error;
    }
  }
}

async function askForTrust(): Promise<void> {
  if (await vscode.window.showWarningMessage("This runs programs, which needs a trusted workspace.", "Manage Trust")) {
    await vscode.commands.executeCommand("workbench.trust.manage");
  }
}

async function setKey(secrets: vscode.SecretStorage): Promise<void> {
  const prompt = "The key is kept in the editor's secret storage. Leave it empty to remove the key.";
  const key = (
    await vscode.window.showInputBox({ title: "The model's API key", prompt, password: true, ignoreFocusOut: true })
  )?.trim();
  if (key !== undefined) {
    await (key ? secrets.store(KEY, key) : secrets.delete(KEY));
  }
}

/** Opens a copy, which the user is free to change. */
async function openExample(context: vscode.ExtensionContext): Promise<void> {
  const folder = vscode.Uri.joinPath(vscode.Uri.file(context.globalStorageUri.fsPath), "examples");
  if (!(await exists(vscode.Uri.joinPath(folder, "talks.py")))) {
    await vscode.workspace.fs.copy(vscode.Uri.joinPath(context.extensionUri, "bundled", "examples"), folder, {
      overwrite: true,
    });
  }
  await vscode.window.showTextDocument(vscode.Uri.joinPath(folder, "talks.py"), {
    viewColumn: vscode.ViewColumn.One,
    preview: false,
  });
  await showBeside(vscode.Uri.joinPath(folder, "talks.problem.md"));
}
