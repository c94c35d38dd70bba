import { element } from "../ui/dom";
import type { Answer, PackRow, ProgramRow } from "./requests";
import { action, actions, badge, count, type Desk, Rows, type View } from "./view";

type Row = { pack: Omit<PackRow, "programs">; tools: readonly string[] } | { of: string; service: ProgramRow };

const troubleOf = (text: string | undefined) => (text ? [element("pre", {}, text)] : []);

function rowsOf({ programs, ...pack }: PackRow): Row[] {
  const tools = programs.filter((program) => program.is_tool).map(({ name }) => name);
  const services = programs.filter((program) => !program.is_tool);
  return [{ pack, tools }, ...services.map((service) => ({ of: pack.name, service }))];
}

/** The loaded packs, each followed by its services. */
export class PacksView implements View {
  private readonly rows = new Rows<Row>(
    "Packs and services",
    (row) => ("pack" in row ? row.pack.name : `${row.of}/${row.service.name}`),
    (row) => ("pack" in row ? this.drawPack(row.pack, row.tools) : this.drawService(row.of, row.service)),
  );
  readonly element = element(
    "div",
    {},
    element(
      "div",
      { className: "bar" },
      action("Reload all", "", () => this.desk.act({ line: "reload" })),
      element("p", { className: "summary" }, "This also takes in what `blockyard pack` has added, removed or trusted."),
    ),
    this.rows.element,
  );

  constructor(private readonly desk: Desk) {}

  async update(): Promise<Answer> {
    const answer = await this.desk.requests.ask("packs");
    if (answer.data) this.rows.show(answer.data.packs.flatMap(rowsOf));
    return answer;
  }

  private drawPack({ name, version, trusted, stock, trouble }: Omit<PackRow, "programs">, tools: readonly string[]) {
    const { desk } = this;
    const author = { kind: "pack", name } as const;
    const tags = [...(version ? [badge(version)] : []), badge(trusted ? "trusted" : "not trusted")];
    const detail = tools.length > 0 ? `${count(tools.length, "tool")}: ${tools.join(", ")}` : "No tools";
    const reload = action("Reload", name, () => desk.act({ line: `reload ${name}` }));
    reload.disabled = stock;
    return [
      element(
        "div",
        {},
        element("b", {}, element("bdi", {}, name)),
        ...tags,
        element("p", {}, detail),
        ...troubleOf(trouble),
      ),
      actions(
        action("Changes", `by ${name}`, () => desk.showChanges(author)),
        reload,
        action("Roll back…", name, () => desk.offerRollback(author)),
      ),
    ];
  }

  private drawService(pack: string, { name, running, cpu_ms = 0, trouble }: ProgramRow): HTMLElement[] {
    const full = `${pack}/${name}`;
    const title = element("span", { className: running ? "here" : "gone" }, element("bdi", {}, name));
    const detail = element("small", {}, running ? `running · ${(cpu_ms / 1000).toFixed(1)} s of CPU` : "stopped");
    const flip = () => this.desk.act({ line: `${running ? "stop" : "start"} ${full}` });
    return [
      element("div", { className: "service" }, title, detail, ...troubleOf(trouble)),
      actions(action(running ? "Stop" : "Start", full, flip)),
    ];
  }
}
