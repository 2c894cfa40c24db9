// The interpreter that the user selected in the Python extension.
import * as vscode from "vscode";
import { pythonAccepts } from "./programs";

interface Environments {
  getActiveEnvironmentPath(resource?: vscode.Uri): { id: string; path: string };
  resolveEnvironment(environment: {
    id: string;
    path: string;
  }): Promise<{ executable: { uri?: vscode.Uri } } | undefined>;
  onDidChangeActiveEnvironmentPath: vscode.Event<unknown>;
}

/** A workspace can choose the selected interpreter, so an untrusted one is not asked. */
export async function environments(): Promise<Environments | undefined> {
  const extension = vscode.extensions.getExtension<{ environments?: Environments } | undefined>("ms-python.python");
  if (!extension || !vscode.workspace.isTrusted) {
    return undefined;
  }
  try {
    return (await extension.activate())?.environments;
  } catch {
    return undefined;
  }
}

export async function selectedInterpreter(): Promise<string | undefined> {
  const api = await environments();
  const selected = await api?.resolveEnvironment(
    api.getActiveEnvironmentPath(vscode.window.activeTextEditor?.document.uri),
  );
  return selected?.executable.uri?.fsPath;
}

export async function interpreterWithZ3(log: vscode.LogOutputChannel): Promise<string | undefined> {
  const python = await selectedInterpreter();
  if (python && (await pythonAccepts(python, "import z3; z3.Solver; assert sys.version_info >= (3, 9)"))) {
    log.info(`Programs run under the selected interpreter, ${python}, unless prefrag.python is set.`);
    return python;
  }
  if (python) {
    log.info(`The selected interpreter, ${python}, has no z3 or is older than 3.9, so it runs no programs.`);
  }
  return undefined;
}
