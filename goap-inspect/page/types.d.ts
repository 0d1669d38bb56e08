// What the server sends. Goals, actions and facts go by their places in a Catalog's lists.

type FactValue = boolean | number | string;
type Point = [number, number];

interface Fact {
  name: string;
  sensed: boolean;
  range: Point | null;
  variants: string[] | null;
}

interface Catalog {
  name: string;
  facts: Fact[];
  actions: string[];
  goals: string[];
}

interface Summary {
  key: string;
  name: string;
  goal: number | null;
  action: number | null;
  activity: string;
}

interface Plan {
  steps: number[];
  cost: number;
}

interface Entry {
  tick: number;
  kind: "goalStarted" | "goalEnded" | "planned" | "searchFailed" | "stepStarted" | "stepEnded" | "other";
  subject: number;
  tone: "plain" | "good" | "bad" | "mixed";
  text: string;
  facts: FactValue[];
  plan: (Plan & { isCutShort: boolean }) | null;
}

interface Reading {
  holds: boolean[];
  amount: number;
  obstacle: string | null;
}

interface Standing {
  priority: number;
  reason: string;
  failed: boolean;
}

interface Agent {
  summary: Summary;
  facts: FactValue[];
  plan: number[];
  cost: number;
  step: { phase: string; elapsed: number; duration: number | null; target: string | null } | null;
  goals: Standing[] | null;
  resting: number[];
  readings: Reading[] | null;
  seen: number;
  timeline: Entry[] | null;
}

type Mark = [key: string, at: Point, goal: number | null, matches: boolean, name: string | null, to: Point | null];

interface Target {
  kind: string;
  position: Point;
  note: string | null;
  available: boolean;
}

interface View {
  title: string;
  tick: number;
  clock: { paused: boolean; canPause: boolean; speed: number | null };
  domains: number;
  counters: [name: string, value: string][];
  total: number;
  gone: number;
  matching: number;
  filterError: string | null;
  offset: number;
  rows: Summary[];
  census: [domain: number, goal: number | null, agents: number][];
  map: { extent: Box | null; marks: Mark[]; targets: Target[]; leftOut: number };
  agent: Agent | null;
}

interface Card {
  kind: "action" | "goal";
  index: number;
  name: string;
  formula: string;
  lines: { role: "needs" | "implied" | "while" | "when" | null; text: string; rows: string[]; y: number }[];
  x: number;
  y: number;
  width: number;
  height: number;
}

interface Link {
  from: number;
  to: number;
  line: number;
  route: Point[] | null;
}

interface Graph {
  cards: Card[];
  links: Link[];
  isAbridged: boolean;
}

interface Question {
  agent: string;
  since: number;
  goal: number;
  facts: Record<number, FactValue>;
  costs: Record<number, number>;
  usable: Record<number, boolean>;
  whyNot: number | null;
  search: string;
}

type Flip = number | "never" | "unknown";

interface ActionRow {
  action: number;
  cost: number;
  obstacle: string | null;
  margin: { rise: Flip; cut: Flip; text: string } | null;
}

interface Answer {
  plan: (Plan & { items: { cost: number; travel: number }[] }) | null;
  diagnosis: { depth: number; text: string }[] | null;
  alternative: string[] | null;
  actions: ActionRow[];
  leftOut: number;
  hasGameCosts: boolean;
  readings: Reading[] | null;
}

// What the page keeps.

interface Experiment {
  question: Question;
  /** The facts that it began from, and when. */
  original: FactValue[];
  tick: number;
  answer: Answer | null;
  /** The graph that the answer's readings are of. */
  graph: Graph | null;
  error: string | null;
  isPending: boolean;
}

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

type Child = Node | string | number | null | undefined | false;
type Attributes = Record<string, string | number | boolean | null | undefined>;
