// What the server tells this extension beyond standard LSP. Every string is plain text.

export interface Position {
  line: number;
  character: number;
}

export interface Range {
  start: Position;
  end: Position;
}

export interface Location {
  uri: string;
  range: Range;
}

export type State = "stale" | "running" | "clean" | "findings" | "skipped";

export interface Status {
  uri: string;
  state: State;
  detail: string;
  alarms: number;
  problemUri: string | null;
}

/** A status without a state: the file is not, or no longer, checked. */
export type StatusNews = Status | { uri: string; state?: undefined };

export interface Proposal {
  uri: string;
  title: string;
  edits: { range: Range; newText: string }[];
  version: number | null;
  /** The text that the edits are for, if the file was not open. */
  base: string | null;
}

export interface Table {
  headings: string[];
  rows: string[][];
  rowsLeftOut: number;
}

export interface Entry {
  text: string;
  words: Location;
  code: Location[];
  messages: string[];
  letter?: string;
  verdict?: "same" | "differs" | "absent" | "not understood";
  confident?: boolean;
  possibility?: "possible" | "impossible" | "forced";
  reasons?: { text: string; code: Location }[];
  example?: Table | null;
}

export interface Outline {
  uri: string;
  state: State;
  detail: string;
  answer: string | null;
  coverage: string | null;
  problem?: { sentences: Entry[]; question: Entry[]; options: Entry[] };
}

/** From the side view to the extension. */
export type ViewMessage =
  { kind: "ready" } | { kind: "reveal"; place: Location } | { kind: "openProblem" } | { kind: "openExample" };
