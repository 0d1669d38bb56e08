// What the server sends. Goals, actions and facts go by their places in a Catalog's lists.

type FactValue = boolean | number | string;
type Point = [number, number];

interface Fact {
  name: string;
  sensed: boolean;
  range: Point | null;
  variants: string[] | null;
}

interface Tunable {
  name: string;
  range: Point;
  default: number;
}

/** A tuning that the game lets the page change. */
interface OpenTuning {
  domain: number;
  name: string;
  values: number[];
  /** The values that the game has yet to take. */
  pending: Record<number, number>;
  history: [tunable: number, before: number][];
}

interface Catalog {
  name: string;
  facts: Fact[];
  actions: string[];
  /** The last of these stands for an order. */
  goals: string[];
  tunables: Tunable[];
  /** Lines to paste, each after its file's name and a line break. A number between NULs stands for that value. */
  tunableSource: string[];
  /** Doc comments, by kind and declared name: `action walk`. */
  docs: Record<string, string>;
}

interface Summary {
  key: string;
  name: string;
  goal: number | null;
  action: number | null;
  activity: string;
  matches: boolean;
  overdue: { ticks: number; usual: number | null } | null;
  /** What an overdue step is to bring about. */
  awaited: string[];
}

interface Plan {
  steps: number[];
  cost: number;
}

/** The page hands it back as it came. */
interface Order {
  text: string;
  priority: number;
}

interface Focus {
  goal: number | null;
  order: Order | null;
  actions: number[] | null;
  action: number | null;
}

interface Entry {
  tick: number;
  kind: "goalStarted" | "goalEnded" | "planned" | "searchFailed" | "stepStarted" | "stepEnded" | "unproved" | "other";
  subject: number;
  tone: "plain" | "good" | "bad" | "mixed";
  text: string;
  facts: FactValue[];
  order: Order | null;
  plan: (Plan & { isCutShort: boolean }) | null;
}

interface Reading {
  holds: boolean[];
  amount: number | null;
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
  tuning: number[];
  plan: number[];
  /** The candidate of each step that has one. */
  places: (string | null)[];
  /** The numbers, from 1, of the steps that have a target. */
  stops: number[];
  /** The names of their places. */
  sites: string[];
  /** Where the game says that those happen. */
  route: Point[];
  cost: number;
  /** The least that a plan could cost when this one was made, if it is not proved cheapest. */
  lowerBound: number | null;
  /** The cost of the steps that are left of such a plan, and a bound from there. */
  remainder: { tick: number; cost: number; lowerBound: number | null; hasGameCosts: boolean } | null;
  step: { phase: string; elapsed: number; duration: number | null; target: string | null } | null;
  goals: Standing[] | null;
  order: Order | null;
  resting: number[];
  readings: Reading[] | null;
  seen: number;
  /** The entries that the page has not seen, or all that the game has. */
  timeline: Entry[] | null;
}

type Mark = [key: string, at: Point, goal: number | null, matches: boolean, name: string | null, to: Point | null];

interface Target {
  kind: string;
  position: Point;
  note: string | null;
  available: boolean;
}

/** Searches by outcome, then ticks spent waiting, and then expansions. */
type Amounts = number[];

interface Load {
  ticks: number;
  all: Amounts;
  goals: [domain: number, goal: number | null, amounts: Amounts][];
  agents: [key: string, name: string, amounts: Amounts][];
}

interface View {
  title: string;
  run: string;
  tick: number;
  clock: { paused: boolean; canPause: boolean; speed: number | null };
  recording: { first: number; last: number; isCutOff: boolean; leftOut: number } | null;
  domains: number;
  counters: [name: string, value: string][];
  total: number;
  overdue: number;
  matching: number;
  matchingGone: number;
  filterError: string | null;
  filterNote: string | null;
  offset: number;
  rows: Summary[];
  held: Summary[];
  place: number | null;
  census: [domain: number, goal: number | null, agents: number][];
  map: { extent: Box | null; marks: Mark[]; targets: Target[]; leftOut: number };
  agent: Agent | null;
  namesake: string | null;
  tunings: OpenTuning[] | null;
  load: Load | null;
  /** The page adds which part of which list it asked for. */
  asked: { filter: string; offset: number };
}

interface Card {
  kind: "action" | "goal";
  index: number;
  name: string;
  formula: string | null;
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
  order: Order | null;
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
  plan: (Plan & { items: { cost: number; travel: number; place?: string }[] }) | null;
  search: { route: string; expansions: number };
  summit: { condition: string; isProved: boolean } | null;
  lowerBound: number | null;
  tie: number[] | null;
  recalled: { cost: number | null; fault: string | null } | null;
  /** Whether it is proved that there is no plan. */
  isImpossible: boolean;
  diagnosis: { depth: number; text: string }[] | null;
  missing: { lacks: { text: string; fact: number; value: FactValue }[]; isLeast: boolean } | null;
  alternative: string[] | null;
  actions: ActionRow[];
  leftOut: number;
  copiedAt: number;
  /** The tick of the game's costs. */
  pricedAt: number;
  hasGameCosts: boolean;
  readings: Reading[] | null;
}

// What the page keeps.

interface Experiment {
  question: Question;
  name: string;
  /** The facts that it began from, and the timeline's entry if they are that one's. */
  original: FactValue[];
  entry: Entry | null;
  /** What has been typed for an action's cost, and is none. */
  badCosts: Record<number, { text: string; message: string }>;
  /** The plans that have been on show, the latest first. */
  rivals: number[][];
  /** The tick of the game's first copy of the agent, which it drops once it has many newer ones. */
  firstCopy: number | null;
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
