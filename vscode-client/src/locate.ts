// Finds the server, and logs where it looked.
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { ownEnvironment } from "./install";
import { selectedInterpreter } from "./interpreter";
import { executable, inEnvironment, isProgram, onPath } from "./programs";

const NAME = "prefrag-lsp";

export async function locateServer(
  context: vscode.ExtensionContext,
  log: vscode.LogOutputChannel,
): Promise<string | undefined> {
  const setting = vscode.workspace
    .getConfiguration("prefrag")
    .get("serverPath", "")
    .replace(/^~(?=[/\\])/, homedir());
  const places: [string, () => string[] | Promise<string[]>][] = [
    [
      "the setting prefrag.serverPath",
      () => (setting ? [path.isAbsolute(setting) ? setting : (onPath(setting) ?? "")] : []),
    ],
    ["the selected Python environment", async () => besideInterpreter(await selectedInterpreter())],
    ["PATH", () => [onPath(NAME) ?? ""]],
    ["the extension's own environment", () => [inEnvironment(ownEnvironment(context), NAME)]],
  ];
  for (const [place, candidates] of places) {
    const tried = (await candidates()).filter(Boolean);
    const found = tried.find(isProgram);
    if (found) {
      log.info(`Found the server in ${place}: ${found}`);
      return found;
    }
    log.info(`No server in ${place}${tried.length ? ` (tried ${tried.join(", ")})` : ""}`);
    if (setting && place === places[0]?.[0]) {
      void vscode.window.showWarningMessage("The setting prefrag.serverPath names no program. Looking elsewhere.");
    }
  }
  return undefined;
}

function besideInterpreter(python: string | undefined): string[] {
  const folders = python ? [path.dirname(python), path.join(path.dirname(python), "Scripts")] : [];
  return folders.map((folder) => path.join(folder, executable(NAME)));
}
