// Showing documents, with the program and its problem side by side.
import * as vscode from "vscode";
import type { Location, Range } from "./protocol";

export function asRange({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

/** The column that already has the document in a tab. */
export function columnOf(uri: vscode.Uri): vscode.ViewColumn | undefined {
  const holds = (tab: vscode.Tab) =>
    tab.input instanceof vscode.TabInputText && tab.input.uri.toString() === uri.toString();
  return vscode.window.tabGroups.all.find((group) => group.tabs.some(holds))?.viewColumn;
}

export async function showBeside(uri: vscode.Uri): Promise<void> {
  await vscode.window.showTextDocument(uri, { viewColumn: columnOf(uri) ?? vscode.ViewColumn.Beside, preview: false });
}

export async function reveal(place: Location): Promise<void> {
  const uri = vscode.Uri.parse(place.uri);
  await vscode.window.showTextDocument(uri, { viewColumn: columnOf(uri), selection: asRange(place.range) });
}

export async function exists(uri: vscode.Uri): Promise<boolean> {
  return vscode.workspace.fs.stat(uri).then(
    () => true,
    () => false,
  );
}
