// Works out what may be typed at a place in a script, from the API's tables. It follows chains of members, calls and
// locals by patterns, with no parser, as a script that is being typed seldom parses.

type Kind = "function" | "constant" | "property" | "method" | "event";
type Member = readonly [name: string, kind: Kind, signature: string, doc: string];

/** A class, a value type or a library. The globals are the members of "_G". */
interface Section {
  readonly name: string;
  readonly doc: string;
  readonly base: string;
  readonly isClass: boolean;
  readonly isCreatable: boolean;
  readonly isGlobal: boolean;
  readonly members: readonly Member[];
}

/** What runtime/cli/reference/completions.lua writes. */
export interface Api {
  readonly sections: readonly Section[];
  readonly enums: Readonly<Record<string, readonly string[]>>;
}

export interface Suggestion {
  readonly label: string;
  readonly type: Kind | "class" | "enum" | "keyword" | "variable";
  readonly detail?: string;
  readonly info?: string;
}

/** With `isTable`, it is the global table of that name, and not a value of the type. */
interface Type {
  readonly name: string;
  readonly isTable?: boolean;
  /** Of an event. */
  readonly parameters?: string;
}

const KEYWORDS =
  "and break do else elseif end false for function if in local nil not or repeat return then true until while".split(
    " ",
  );

const ARGUMENTS = String.raw`\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)`;
const STEP = String.raw`([A-Za-z_]\w*)(${ARGUMENTS})?(\[[^[\]]*\])?`;
const CHAIN = `${STEP}(?:[.:]${STEP})*`;
/** No chain is looked for further back than this. */
const LONGEST_CHAIN = 300;
/** A local is followed through no more than so many others. */
const DEEPEST = 8;

/** These take a class's name. All but IsA return an instance of that class. */
const TAKES_CLASS = /^(GetService|IsA|FindFirst(Child|Ancestor)(OfClass|WhichIsA))$/;
/** Only the running script knows the class of such a value. Most often it is one of these. */
const LIKELY_CLASSES = new Map(Object.entries({ Instance: ["Part", "Model"], BasePart: ["Part"] }));

const isStatic = ([, kind]: Member) => kind === "function" || kind === "constant";
const typeNamed = (signature: string): Type => ({ name: /^[\w.]*(\[\])?/.exec(signature)?.[0] ?? "" });
const itemOf = (list?: Type) => (list?.name.endsWith("[]") ? { name: list.name.slice(0, -2) } : undefined);
const lastMatch = (text: string, pattern: string) => [...text.matchAll(new RegExp(pattern, "g"))].at(-1);

/** The chain of members and calls that the text ends with. */
const chainEnding = (text: string) => new RegExp(`\\b${CHAIN}$`).exec(text.slice(-LONGEST_CHAIN))?.[0];

function suggestionOf([label, type, signature, info]: Member): Suggestion {
  const [first] = signature.split("\n");
  return { label, type, detail: type === "event" ? `event (${first})` : first, info: info || undefined };
}

export class Completer {
  private readonly sections: Map<string, Section>;
  private readonly enums: Map<string, readonly string[]>;

  constructor(api: Api) {
    this.sections = new Map(api.sections.map((section) => [section.name, section]));
    this.enums = new Map(Object.entries(api.enums));
  }

  /** `before` is the script up to the start of the word that is being typed. */
  suggest(before: string): Suggestion[] {
    if (/\b(local|function|for) +$/.test(before.slice(-20))) return [];
    const mark = before.at(-1);
    if ((mark !== "." && mark !== ":") || before.endsWith("..")) return this.namesIn(before);
    const type = this.typeOfChain(chainEnding(before.slice(0, -1)), before, DEEPEST);
    const members = type ? this.membersOf(type) : [];
    return members.filter(([, kind]) => (kind === "method") === (mark === ":")).map(suggestionOf);
  }

  /** The same for a word at the start of a string, where a call may want the name of a class. */
  suggestInString(before: string): Suggestion[] {
    const [, called = ""] = /(Instance\.new|\w+)\(\s*["']$/.exec(before.slice(-LONGEST_CHAIN)) ?? [];
    if (called !== "Instance.new" && !TAKES_CLASS.test(called)) return [];
    const bases = new Set([...this.sections.values()].map(({ base }) => base));
    const fits = ({ name, isCreatable }: Section) =>
      called === "Instance.new" ? isCreatable : called !== "GetService" || !(isCreatable || bases.has(name));
    const classes = [...this.sections.values()].filter((section) => section.isClass && fits(section));
    return classes.map(({ name, doc }) => ({ label: name, type: "class", info: doc }));
  }

  private namesIn(before: string): Suggestion[] {
    const lists = before.matchAll(/\b(?:local +(?:function +)?|for +|function[ \w.:]*\( *)(\w+(?: *, *\w+)*)/g);
    const locals = [...lists].flatMap(([, list]) => list.split(/ *, */));
    const tables = [...this.sections.values()].filter((section) => section.isGlobal);
    const all: Suggestion[] = [
      ...locals.map((label) => ({ label, type: "variable" as const })),
      ...this.membersOf({ name: "_G", isTable: true }).map(suggestionOf),
      ...tables.map(({ name, doc }) => ({ label: name, type: "class" as const, info: doc || undefined })),
      { label: "Enum", type: "enum" },
      ...KEYWORDS.map((label) => ({ label, type: "keyword" as const })),
    ];
    return [...new Map(all.map((suggestion) => [suggestion.label, suggestion])).values()];
  }

  private membersOf({ name, isTable = false }: Type): Member[] {
    const enumName = name.replace(/^Enum\./, "");
    if (isTable && name === "Enum") return [...this.enums.keys()].map((key) => [key, "constant", "", ""]);
    if (isTable && enumName !== name) return (this.enums.get(enumName) ?? []).map((key) => [key, "constant", name, ""]);
    if (isTable) return this.sections.get(name)?.members.filter(isStatic) ?? [];
    const members = new Map<string, Member>();
    for (const first of enumName === name ? (LIKELY_CLASSES.get(name) ?? [name]) : ["EnumItem"])
      for (let section = this.sections.get(first); section; section = this.sections.get(section.base))
        for (const member of section.members)
          if (!isStatic(member) && !members.has(member[0])) members.set(member[0], member);
    return [...members.values()];
  }

  private typeOfChain(chain: string | undefined, before: string, depth: number): Type | undefined {
    if (!chain || depth === 0) return undefined;
    let type: Type | undefined;
    for (const { 1: name, 2: call, 3: indexing, index } of chain.matchAll(new RegExp(STEP, "g"))) {
      type = index === 0 ? this.typeOfName(name, call, before, depth) : type && this.typeOfMember(type, name, call);
      if (indexing) type = itemOf(type);
    }
    return type;
  }

  private typeOfMember(owner: Type, name: string, call: string | undefined): Type | undefined {
    if (owner.isTable && owner.name === "Enum") return { name: `Enum.${name}`, isTable: true };
    const [, kind, signature = ""] = this.membersOf(owner).find((member) => member[0] === name) ?? [];
    // What is no member of an instance is a child.
    if (!kind)
      return !call && !owner.isTable && this.sections.get(owner.name)?.isClass ? { name: "Instance" } : undefined;
    if (kind === "event") return { name: "RBXScriptSignal", parameters: signature };
    if (kind === "property" || kind === "constant") return typeNamed(signature);
    if (!call) return undefined;
    const [, className] = /^\(\s*["'](\w+)["']/.exec(call) ?? [];
    const makesClass = owner.name === "Instance" && name === "new";
    if (className && (makesClass || (TAKES_CLASS.test(name) && name !== "IsA"))) return { name: className };
    const result = typeNamed(signature.replace(new RegExp(`^${ARGUMENTS}[: (]*`), ""));
    return result.name === "self" ? owner : result;
  }

  /** A name means what it was last declared as: a local, a loop's variable, a handler's parameter or a global. */
  private typeOfName(name: string, call: string | undefined, before: string, depth: number): Type | undefined {
    const local = String.raw`\blocal +${name}\b[ ,\w]*=\s*(?<value>${CHAIN})?`;
    const loop = String.raw`\bfor +\w+ *, *${name} +in +(?:i?pairs\()?(?<list>${CHAIN})`;
    const parameter = String.raw`:(?:Connect|Once)\(\s*function *\((?<earlier>[ \w,]*?)\b${name}\b`;
    const found = lastMatch(before, `${local}|${loop}|${parameter}`);
    if (!found) {
      const isTable = name === "Enum" || this.sections.get(name)?.members.some(isStatic);
      return isTable ? { name, isTable } : this.typeOfMember({ name: "_G", isTable: true }, name, call);
    }
    const { value, list, earlier } = found.groups ?? {};
    const above = before.slice(0, found.index);
    const type = this.typeOfChain(earlier === undefined ? (value ?? list) : chainEnding(above), above, depth - 1);
    if (earlier === undefined) return list ? itemOf(type) : type;
    const declared = type?.parameters?.split(",")[earlier.split(",").length - 1]?.split(": ")[1];
    return declared ? typeNamed(declared) : undefined;
  }
}
