// The pages' own types. Those of the payloads are generated, in payloads.d.ts.

type Squares = Record<string, string>;
type Child = import("preact").ComponentChildren;
type Kit = Pick<State, "letters" | "layout">;
type Login = Pick<Credential, "user" | "password"> & { player?: string };
/** A command before it has its id. */
type Order = Omit<Command, "id">;
type Fields = Record<string, string>;

/** All that this phone knows of the table. */
interface Table {
  state?: State; hand?: Hand; info?: Info; taken?: string[]; roster?: string[];
  /** Whom a hall has sent to this table. */
  pairing?: Offer;
  /** The reply that refused this phone's latest press or play. */
  refusal?: Reply;
  /** When state.clock was right, by performance.now(). */
  clockAt: number;
  /** The table is online, and state is its latest. */
  live: boolean;
  seat?: Login; owner?: Login; code?: string;
}

/** A table whose state has arrived. */
type Seated = Table & { state: State };

/** How the last frame of a phone that is the camera fared. */
type Sending = Partial<FrameTaken> & { problem?: string; maySleep?: boolean };
